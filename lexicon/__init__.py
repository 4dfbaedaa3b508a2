"""The curated Chinese and English vocabulary, and how to find it in a text."""

import warnings

# Both libraries warn about their own source when first compiled. Every package of ours imports this one first.
warnings.filterwarnings("ignore", module=r"(.*[\\/])?(whoosh|jieba)\b")

"""Find the right, safe DeepSeek Harness plugin from one sentence in Chinese or English."""

from advisor.version import __version__
from lexicon.message import AdvisorError
lazy from advisor.facade import Advisor  # with Whoosh, which `--help` and shell completion don't wait for

__all__ = ["Advisor", "AdvisorError", "__version__"]

"""Sets of short phrases that mark a kind of request. They cost nothing to load, as compiled patterns would."""

from collections.abc import Sequence
from itertools import accumulate
from operator import add

from lexicon.text import fold, words_and_breaks

_LONGEST = 6  # tokens: English words and Chinese characters


class Cues(frozenset[str]):
    """Spaces don't count, so `api key` is `apikey` too."""

    @classmethod
    def of(cls, listed: str) -> Cues:
        return cls(listed.replace("\n", ",").replace(" ", "").split(","))

    def at(self, tokens: Sequence[str], start: int) -> int:
        """How many tokens the longest cue that starts here has, or 0."""
        phrase, longest = "", 0
        for length, token in enumerate(tokens[start : start + _LONGEST], 1):
            if (phrase := phrase + token) in self:
                longest = length
        return longest

    def before(self, tokens: Sequence[str], end: int) -> int:
        """The same for one that ends here."""
        starts = range(max(0, end - _LONGEST), end)
        return next((end - start for start in starts if "".join(tokens[start:end]) in self), 0)

    def skip(self, tokens: Sequence[str], start: int) -> int:
        """The place after any run of cues."""
        while length := self.at(tokens, start):
            start += length
        return start

    def starts(self, tokens: Sequence[str]) -> list[int]:
        """The places where one starts."""
        text = "".join(tokens)
        if not (present := tuple([cue for cue in self if cue in text and cue])):
            return []
        offsets = zip(range(len(tokens)), accumulate(map(len, tokens), initial=0), strict=False)
        return [place for place, offset in offsets if text.startswith(present, offset) and self.at(tokens, place)]

    def within(self, tokens: Sequence[str]) -> bool:
        return bool(self.starts(tokens))


# A request can be of a kind only if it has one of that kind's signs: an English word, or one or two Chinese
# characters. Most have none, and then the kind's own lists are never loaded.
_SIGNS = {
    "exclusion": """
        away steer avoids unrelated independent omit omitting leaving leaves leave ignore useless table skip none
        blocked banned not no non without except excluding exclude excluded avoid avoiding minus neither nothing never
        don't dont doesn't doesnt isn't isnt aren't won't wont shouldn't can't cannot hate dislike tired sick free
        instead rather than besides apart aside sans
        不听 不玩 不涉 不绑 避开 绕开 摆脱 不行 无关 不感 跳过 除 去掉 不跟 不和 别太 不看 不让 不允 禁 被封 别发 别传
        不发 不存 不要 不用 不想 不需 无需 无须 不依 不基 不走 不带 不含 不包 不考 不是 不喜 不靠 不经 不通 不接 不调
        不使 不装 别用 别给 别推 别带 别走 别是 别依 别调 别要 别来 别接 除了 除外 排除 除开 除去 以外 之外 算了 免了
        拒绝 讨厌 没有 没装 不能 非 无 勿
    """,
    "relation": """
        alternative alternatives replacement replacements replace replaces replacing substitute substitutes similar
        competitor competitors equivalent equivalents comparable rival rivals vs versus compare compared comparing
        comparison difference differences differ pros besides
        替代 代替 平替 替换 取代 类似 同类 竞品 相似 差不 对比 区别 差别 差异 哪个 优缺 还是
    """,
    # Everyday words, which are a sign only beside what may be a plugin's name.
    "weak relation": """
        clone clones like instead than else other others another same switch swap away or between better worse against
        which over move migrate place lighter faster simpler newer safer
        用什 用啥 还有 不一 一样 别的 其他 其它 换 除了 像 备选 相近 那样 那种 比 不同 选 谁 更好
    """,
    "constraint": """
        leave leaves leaving offline local locally internet network cloud device machine computer laptop gapped hosted
        uploading upload free paying pay paid cost costs money subscription key keys keyless apikey account login signup
        signing logging registering registration sign windows win win10 win11 mac macos macbook osx linux ubuntu debian
        内网 离线 本地 本机 联网 断网 没网 无网 云 上传 免费 花钱 要钱 付费 收费 白嫖 充钱 成本 密钥 秘钥 登录 注册 账号
        苹果
    """,
    "several": """
        and plus also well along ;
        再找 再推 和 以及 还有 还要 还想 还需 还得 另外 与 及 跟 加上 再加 再来 再要 顺便 又要 也要 外加 同时 还能 也能
        又能 还可
    """,
}
_KINDS = {kind: frozenset(signs.split()) for kind, signs in _SIGNS.items()}
_SPELLINGS = (" -", " no "), ("w/o", "no"), ("anything but", "no"), ("thing like", " similar"), ("+", ";"), ("&", ";")
_SHORT_LIST = 48  # bytes; in so short a request, commas may part needs and not clauses


def kinds_signed_in(text: str) -> set[str]:
    text = fold(text.replace("、", ";")).lower()
    for spelling, sign in _SPELLINGS:
        text = text.replace(spelling, sign)
    signs = words_and_breaks(text)
    if not text.isascii():
        signs += [*text, *map(add, text, text[1:], strict=False)]
    if "," in text and len(text.encode(errors="ignore")) <= _SHORT_LIST:
        signs.append(";")
    return {kind for kind, its_own in _KINDS.items() if not its_own.isdisjoint(signs)}

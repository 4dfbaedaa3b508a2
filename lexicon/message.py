"""What every package says to users: a message in both languages, and the root of all errors."""

import errno
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from lexicon.printable import without_secrets

Language = Literal["en", "zh"]

_SYSTEM_ERRORS = {
    errno.ENOENT: "文件或目录不存在",
    errno.EACCES: "没有权限",
    errno.EPERM: "不允许此操作",
    errno.EISDIR: "这是一个目录",
    errno.ENOTDIR: "不是目录",
    errno.EEXIST: "文件已存在",
    errno.ENOSPC: "磁盘空间不足",
    errno.EROFS: "文件系统只读",
    errno.EBUSY: "正被占用",
}


class Message(NamedTuple):
    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


Progress = Callable[[Message], None]  # shows how far a long job has come


def joined(messages: Sequence[Message], en: str, zh: str) -> Message:
    """With each language's own separator."""
    return Message(en.join(each.en for each in messages), zh.join(each.zh for each in messages))


class AdvisorError(Exception):
    """A failure that the user can act on: one line with the cause and the remedy."""

    def __init__(self, en: str, zh: str) -> None:
        self.message = Message(without_secrets(en), without_secrets(zh))
        super().__init__(self.message.en)


def cause_of(error: Exception) -> Message:
    """The system's own words, which are English almost everywhere, with the usual ones in Chinese too."""
    english = str(getattr(error, "strerror", None) or error)
    return Message(english, _SYSTEM_ERRORS.get(getattr(error, "errno", 0), english))

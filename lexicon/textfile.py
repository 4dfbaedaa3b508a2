"""Reading the files that users write."""

import json
from pathlib import Path

from lexicon.message import AdvisorError, cause_of

MAX_BYTES = 10_000_000


def decode(data: bytes, errors: str = "strict") -> str:
    """UTF-8 or UTF-16, with or without the byte order mark that Windows programs add."""
    return data.decode(json.detect_encoding(data), errors)


def read_text(path: Path) -> str:
    """The file's text, or nothing if there is no such file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise AdvisorError(
                f"{path} is over the limit of {MAX_BYTES:,} bytes. Shorten it.",
                f"{path} 超过 {MAX_BYTES} 字节的上限。请缩短它。",
            )
        return decode(data)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise AdvisorError(
            f"Can't read {path}: {error.strerror}. Check the path and its rights.",
            f"无法读取 {path}：{cause_of(error).zh}。请检查路径和权限。",
        ) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AdvisorError(
            f"{path}, line {line}: the text is not UTF-8. Save the file as UTF-8.",
            f"{path} 第 {line} 行：文本不是 UTF-8 编码。请将文件另存为 UTF-8。",
        ) from error

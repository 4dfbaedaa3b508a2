"""The grammar of install targets. Only text that fits it ever reaches a command."""

import re
from functools import cache

_PART = r"[A-Za-z0-9_][A-Za-z0-9._-]*"
_PACKAGE = rf"(?:@{_PART}/)?{_PART}"
_REF = rf"{_PART}(?:[/@+]{_PART})*"
_PATH = rf"path:/?[@.]?{_PART}(?:/[@.]?{_PART})*/?"

# pnpm reads a name that ends like an archive as a local file.
_NPM = rf"(?!.*\.(?i:tgz|tar|tar\.gz)$)({_PACKAGE})(?:@[~^]?[A-Za-z0-9][A-Za-z0-9.+-]*)?"
_GITHUB = rf"github:({_PART}/[.-]?{_PART})(?:#(?:{_PATH}|{_REF}(?:&{_PATH})?))?"
_COMMAND = r"""(?:dsh|npx (?:-y )?@deepseek-ai/dsh\S*) plugin (?:--profile[ =]\S+ )?add (["']?)(\S+)\1"""

MAX_TARGET_LENGTH = 400
CORE_BUNDLES = ("dsh-base", "dsh-headless", "dsh-web-app")
CORE_PACKAGES = tuple(f"@deepseek-ai/{bundle}" for bundle in CORE_BUNDLES)


def npm_package(target: str) -> str | None:
    """The package that an npm target names, without its version."""
    match = re.fullmatch(_NPM, target)
    return match[1] if match else None


def github_repository(target: str) -> str | None:
    """The `owner/repo` of a `github:` target."""
    match = re.fullmatch(_GITHUB, target)
    return match[1] if match else None


def is_target(text: str) -> bool:
    return len(text) <= MAX_TARGET_LENGTH and bool(github_repository(text) or npm_package(text))


def target_in(command: str) -> str | None:
    """The target of a `dsh plugin … add` command, if it has a valid one and nothing else."""
    match = "plugin" in command and re.fullmatch(_COMMAND, " ".join(command.split()))
    return match[2] if match and is_target(match[2]) else None


def listed_target(command: str) -> tuple[str | None, str]:
    """`target_in`, with the target's repository. For a whole feed, so its usual spelling takes a single match."""
    if len(command) <= MAX_TARGET_LENGTH and (match := _usual_command().fullmatch(command)):
        return match[1], match[2] or ""
    target = target_in(command)
    return target, github_repository(target or "") or ""


@cache
def _usual_command() -> re.Pattern[str]:
    return re.compile(f"dsh plugin --profile web add ({_GITHUB}|{_NPM})")


def at_commit(target: str, commit: str) -> str:
    """The same repository and folder."""
    folder = target.partition("path:")[2]
    exact = f"github:{github_repository(target)}#{commit}" + (folder and f"&path:{folder}")
    return exact if is_target(exact) else target


def pin_of(target: str) -> str:
    """The version, range, tag or ref that it names, or nothing."""
    if target.startswith("github:"):
        return target.partition("#")[2].partition("path:")[0].removesuffix("&")
    return target[1:].partition("@")[2]


def pinned_version(target: str) -> str:
    """The exact version that an npm target names, or nothing."""
    version = "" if target.startswith("github:") else pin_of(target)
    return version if version[:1].isdigit() and version.count(".") >= 2 and not version.endswith(".x") else ""


def shell_word(target: str) -> str:
    # Double quotes mean the same to sh, cmd and PowerShell for every character of the grammar.
    return f'"{target}"' if set(target) & set("#&^~") else target


def install_command(target: str, profile: str = "web") -> str:
    return f"dsh plugin --profile {profile} add {shell_word(target)}"

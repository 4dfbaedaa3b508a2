"""uv reads none of pip's settings, and many users have set a mirror only for pip."""

import configparser
import os
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_UV_INDEX_VARIABLES = ("UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS")
_UV_INDEX_KEYS = {"index", "index-url", "extra-index-url", "find-links", "no-index"}
# In variables, as other users could read a mirror's password in an argument. Each with uv's separator for a list.
_TRANSLATIONS = {
    "index-url": ("UV_DEFAULT_INDEX", ""),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", ""),
    "proxy": ("ALL_PROXY", ""),
}


def pip_settings_for_uv() -> tuple[list[str], dict[str, str]]:
    """Options and variables. Nothing if the user has given uv an index of its own."""
    if _uv_has_an_index():
        return [], {}
    settings = _pip_settings()
    for key in ("extra-index-url", "find-links"):
        settings[key] = " ".join(filter(_is_there, settings.get(key, "").split()))
    variables = {
        variable: separator.join(value.split()) if separator else value
        for key, (variable, separator) in _TRANSLATIONS.items()
        if (value := settings.get(key))
    }
    no_index = settings.get("no-index", "").lower() in ("1", "true", "yes", "on")
    # pip takes the best release from all its indexes.
    return ["--no-index"] if no_index else [], variables | {"UV_INDEX_STRATEGY": "unsafe-best-match"}


def _is_there(place: str) -> bool:
    """pip passes over a folder that is missing, and uv would stop."""
    if place.startswith(("http:", "https:")):
        return True
    return os.path.exists(url2pathname(urlsplit(place).path) if place.startswith("file:") else place)


def _pip_settings() -> dict[str, str]:
    parser = configparser.RawConfigParser(strict=False)
    for file in _pip_files():
        with suppress(configparser.Error, UnicodeError):  # pip can't read it either
            parser.read(file)
    pairs = [pair for section in ("global", "install") if section in parser for pair in parser[section].items()]
    pairs += [(name.removeprefix("PIP_"), value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {key.lower().replace("_", "-"): value.strip() for key, value in pairs if value.strip()}


def _pip_files() -> list[Path]:
    """In pip's own order: a later one overrides."""
    named, home = os.environ.get("PIP_CONFIG_FILE", ""), Path.home()
    if named == os.devnull:
        return []
    system, user = ([folder / "pip" for folder in folders] for folders in _config_folders())
    if sys.platform == "win32":
        name, user = "pip.ini", [home / "pip", *user]
    elif sys.platform == "darwin":
        support = Path("Library/Application Support/pip")
        name, system, user = "pip.conf", ["/" / support], [home / ".pip", *user, home / support]
    else:
        name, system, user = "pip.conf", [*system, Path("/etc")], [home / ".pip", *user]
    folders = [*system, *([] if os.path.isfile(named) else user), Path(sys.prefix)]
    return [folder / name for folder in folders] + ([Path(named)] if named else [])


def _uv_has_an_index() -> bool:
    system, user = _config_folders()
    files = [folder / "uv" / "uv.toml" for folder in (*system, Path("/etc"), *user)]
    for file in [Path(named)] if (named := os.environ.get("UV_CONFIG_FILE")) else files:
        with suppress(OSError, ValueError):  # uv reports a file that it can't read
            settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            if _UV_INDEX_KEYS & {*settings, *settings.get("pip", ())}:
                return True
    return any(map(os.environ.get, _UV_INDEX_VARIABLES))


def _config_folders() -> tuple[list[Path], list[Path]]:
    """The system's and the user's."""
    if sys.platform == "win32":
        return [Path(os.environ.get("PROGRAMDATA", "C:/ProgramData"))], [Path(os.environ.get("APPDATA", ""))]
    system = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return [*map(Path, system)], [Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")]

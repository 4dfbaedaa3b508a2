"""Find the right, safe DeepSeek Harness plugin from one sentence in Chinese or English."""

from typing import TYPE_CHECKING, Any

from advisor.version import __version__
from lexicon.message import AdvisorError

if TYPE_CHECKING:
    from advisor.facade import Advisor

__all__ = ["Advisor", "AdvisorError", "__version__"]


def __getattr__(name: str) -> Any:
    """Imports Whoosh on first use, so that `--help` and shell completion don't wait for it."""
    if name != "Advisor":
        raise AttributeError(name)
    from advisor.facade import Advisor

    return Advisor

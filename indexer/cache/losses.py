"""Refusing a feed that has lost most of what it had, since its index could show little or nothing."""

from indexer.registry.document import FeedError
from indexer.registry.plugin import Plugin
from lexicon.command import program

Tally = dict[str, int]


def tally_of(plugins: list[Plugin]) -> Tally:
    """How many plugins there are, and how many have each field that the gate needs. A bad verdict is no loss."""
    audits = (plugin.security for plugin in plugins)
    return {
        "plugins": len(plugins),
        "security": sum(status != "unknown" and (status, risk) != ("audited", "unknown") for status, risk in audits),
        "verification": sum(plugin.verification.level > 0 for plugin in plugins),
        "install": sum(plugin.install_target is not None for plugin in plugins),
    }


def check_no_loss(now: Tally, before: Tally, name: str) -> None:
    for field, count in now.items():
        if count * 2 < (previous := before.get(field, 0)):
            en, zh = ("", "") if field == "plugins" else (f" with `{field}`", f"带有 `{field}` 的")
            raise FeedError(
                f"{name} lists {count:,} plugins{en}, under half of the previous {previous:,}. "
                f"If that is right, run `{program()} rebuild-index --force`, with the same --source if you gave one.",
                f"{name} 只有 {count} 个{zh}插件，不到上次 {previous} 个的一半。"
                f"如果确实如此，请运行 `{program()} rebuild-index --force`（指定过 --source 的请一并带上）。",
            )

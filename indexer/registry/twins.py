"""Entries with one install target install the same code, so the worst verdict on any holds for all."""

from collections import defaultdict

from indexer.registry.plugin import Plugin


def share_verdicts(plugins: list[Plugin]) -> list[Plugin]:
    places = defaultdict(list)
    for place, plugin in enumerate(plugins):
        if plugin.install_target:
            places[plugin.install_target].append(place)
    shared = list(plugins)
    for twins in (group for group in places.values() if len(group) > 1):
        verification = min(plugins[place].verification for place in twins)
        worst = min(
            (plugins[place] for place in twins), key=lambda p: (p.security.is_low_risk, p.security.risk_level == "low")
        )
        for place in twins:
            shared[place] = plugins[place]._replace(verification=verification, security=worst.security)
    return shared

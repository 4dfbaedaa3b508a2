"""The built-in stages. They are named as another package's entry points are."""

BUILT_IN = {
    "keywords": "ranking.stages.keywords:Keywords",
    "stars": "ranking.stages.stars:Stars",
}
DEFAULT_ORDER = ("keywords", "stars")

"""The built-in stages, in their default order. They are named as another package's entry points are."""

BUILT_IN = {
    "fuzzy": "ranking.stages.fuzzy:Fuzzy",
    "keywords": "ranking.stages.keywords:Keywords",
    "related": "ranking.stages.related:Related",
    "quality": "ranking.stages.quality:Quality",
    "feedback": "ranking.stages.feedback:Feedback",
    "coverage": "ranking.stages.coverage:Coverage",
    "exact_name": "ranking.stages.exact_name:ExactName",
    "stars": "ranking.stages.stars:Stars",
}

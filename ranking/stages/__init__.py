"""The built-in stages, named as another package's entry points are. `ranking/plan.py` has the default order."""

BUILT_IN = {
    "coverage": "ranking.stages.coverage:Coverage",
    "exact_name": "ranking.stages.exact_name:ExactName",
    "feedback": "ranking.stages.feedback:Feedback",
    "fuzzy": "ranking.stages.fuzzy:Fuzzy",
    "keywords": "ranking.stages.keywords:Keywords",
    "popular": "ranking.stages.popular:Popular",
    "quality": "ranking.stages.quality:Quality",
    "related": "ranking.stages.related:Related",
    "stars": "ranking.stages.stars:Stars",
}

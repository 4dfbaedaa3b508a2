"""The built-in stages, named as another package's entry points are. `ranking/plan.py` has the default order."""

BUILT_IN = {
    "constraints": "ranking.stages.constraints:Constraints",
    "copies": "ranking.stages.copies:Copies",
    "coverage": "ranking.stages.coverage:Coverage",
    "exact_name": "ranking.stages.exact_name:ExactName",
    "exclusions": "ranking.stages.exclusions:Exclusions",
    "feedback": "ranking.stages.feedback:Feedback",
    "fuzzy": "ranking.stages.fuzzy:Fuzzy",
    "keywords": "ranking.stages.keywords:Keywords",
    "pinyin": "ranking.stages.pinyin:Pinyin",
    "popular": "ranking.stages.popular:Popular",
    "quality": "ranking.stages.quality:Quality",
    "related": "ranking.stages.related:Related",
    "several": "ranking.stages.several:Several",
    "stars": "ranking.stages.stars:Stars",
}

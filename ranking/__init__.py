"""Ranking stages, and the pipeline that config makes of them."""

from ranking.stage import Ranking, Stage

__all__ = ["Ranking", "Stage"]

"""Relevance and speed, measured through the same Advisor that users call."""

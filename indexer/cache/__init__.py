"""Fetching, saved feeds, refreshing, and switching between builds."""

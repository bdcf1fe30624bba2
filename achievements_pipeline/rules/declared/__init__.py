"""Achievements that a community declares in its settings: their kinds, their rules and their patterns."""

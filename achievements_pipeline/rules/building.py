"""Builds a community's programme from its settings."""

from dataclasses import replace

from achievements_pipeline.rules.boost import BOOST
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings


def programme_of(settings: Settings) -> Programme:
    """Return the built-in achievements, with what the settings say of them."""
    return replace(BOOST, skipped=settings.skip_sources)

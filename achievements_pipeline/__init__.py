"""Turns a community's work into achievement grants and tiered badges, and keeps them current.

The names below are the Python API. Each is imported on first use, so that `achievements --help` starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from achievements_pipeline.api import (
        Sweep,
        SweepError,
        backfill,
        explain,
        leaderboard,
        open_database,
        release,
        roles,
        status,
        thanks,
        trends,
    )
    from achievements_pipeline.errors import PipelineError, UsageError
    from achievements_pipeline.settings import Settings, load_settings

__all__ = [
    "PipelineError",
    "Settings",
    "Sweep",
    "SweepError",
    "UsageError",
    "backfill",
    "explain",
    "leaderboard",
    "load_settings",
    "open_database",
    "release",
    "roles",
    "status",
    "thanks",
    "trends",
]
_HOMES = {
    "PipelineError": "errors",
    "UsageError": "errors",
    "Settings": "settings",
    "load_settings": "settings",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""Lays out the chart of ranks earned per year. The style sheet draws it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, pairwise

_LONGEST_GAP = 5
_MOST_STEPS = 4


@dataclass(frozen=True)
class Chart:
    """The two axes."""

    years: tuple[int | None, ...]
    """None is a break in the axis: one commit dated 1970 must not squeeze the real years."""
    ticks: tuple[int, ...]
    """From the top down to zero."""


def lay_out(years: Mapping[int, Mapping[str, int]]) -> Chart:
    """Choose the axes for the counts of each rank by year, the oldest year first."""
    axis: list[int | None] = [min(years)] if years else []
    for earlier, later in pairwise(years):
        axis += range(earlier + 1, later + 1) if later - earlier <= _LONGEST_GAP else (None, later)
    most = max((sum(ranks.values()) for ranks in years.values()), default=0)
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_steps if step * _MOST_STEPS >= most)
    return Chart(tuple(axis), tuple(reversed(range(0, most + step, step))))

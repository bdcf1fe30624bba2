"""Takes a ladder from how much each member has done."""

from collections.abc import Collection
from math import log

from achievements_pipeline.rules.catalogue import RANKS

_AIMED_AT, _AT_MOST = 0.01, 0.05
"""The share of a badge's holders who have its top rank."""
_ROOM_FOR_FIVE_RANKS = 20


def _series(*steps: float) -> list[int]:
    return sorted({int(step * 10**power) for power in range(9) for step in steps})


_ROUND = sorted({3, 15, 20, *_series(1, 2.5, 5)})
_FAIRLY_ROUND = [n for n in _series(1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5) if n not in (6, 7)]


def ladder_for(counts: Collection[int], lowest: int = 1) -> tuple[int, ...]:
    """Rise by about equal factors, from the lowest rank to a top that is rare and held."""
    top = _top(sorted((count for count in counts if count >= lowest), reverse=True))
    top, ladder = max(top, lowest), [lowest]
    for steps_left in range(min(len(RANKS), (top // lowest).bit_length()) - 1, 1, -1):
        exact = ladder[-1] * (top / ladder[-1]) ** (1 / steps_left)
        ladder.append(min((abs(log(n / exact)), n) for n in _ROUND)[1])
    return tuple(sorted({top, *(n for n in ladder if n < top)}))


def has_rare_top(counts: Collection[int]) -> bool:
    """Tell whether any ladder could have a top that few hold. None can where too many share the lead."""
    lead = max(counts)
    return sum(count == lead for count in counts) <= max(len(counts) * _AT_MOST, 1)


def _top(falling: list[int]) -> int:
    """Choose the roundest number that few enough reach. Where many share the lead, they share the top."""
    aim = max(falling[max(int(len(falling) * _AIMED_AT), 1) - 1], _ROOM_FOR_FIVE_RANKS)
    too_common = max(int(len(falling) * _AT_MOST), 1)
    floor = falling[too_common] if too_common < len(falling) else 0
    for series in (_FAIRLY_ROUND, range(0, falling[0] + 1, 10), range(0, falling[0] + 1, 5)):
        if fitting := [n for n in series if floor < n <= falling[0]]:
            return max((n for n in fitting if n <= aim), default=fitting[0])
    return falling[0]

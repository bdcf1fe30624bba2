"""What makes a ladder: thresholds that rise with rank."""

from collections.abc import Mapping
from itertools import pairwise

from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.catalogue import RANKS, Badge

MAX_THRESHOLD = 2**31 - 1


def threshold_changes(badge: Badge, thresholds: Mapping[str, int]) -> dict[str, tuple[int | None, int]]:
    """Return, by rank, the old and the new threshold where they differ. Refuse what would be no ladder."""
    today = {tier.rank: tier.threshold for tier in badge.ladder}
    ladder = [
        (rank, (today | dict(thresholds))[rank]) for rank in RANKS if rank in today or rank in thresholds
    ]
    if not all(1 <= threshold <= MAX_THRESHOLD for threshold in thresholds.values()):
        raise UsageError(f"A threshold must be from 1 to {MAX_THRESHOLD:,}.")
    for (lower, below), (higher, above) in pairwise(ladder):
        if below >= above:
            raise UsageError(
                f"Thresholds must rise with rank, but {lower} would need {below} and {higher} {above}."
            )
    return {rank: (today.get(rank), new) for rank, new in ladder if today.get(rank) != new}

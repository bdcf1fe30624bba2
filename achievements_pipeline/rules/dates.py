"""Whether 01/02/2024 is in January. A file of posts and a review's free text share this rule."""

from collections.abc import Iterable


def is_day_first(dates: Iterable[tuple[int, int]]) -> bool | None:
    """Judge by the dates that can be read only one way, each given as its first two numbers.

    None means that no date tells, or that they disagree.
    """
    verdicts = {first > 12 for first, second in dates if max(first, second) > 12}
    return verdicts.pop() if len(verdicts) == 1 else None

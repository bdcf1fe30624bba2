"""The scale of all evidence. The weights add up: enough joins two people, and less suggests that."""

from typing import NamedTuple

ENOUGH_TO_JOIN, ENOUGH_TO_SUGGEST = 10, 7
SEVERAL = 3


class Evidence(NamedTuple):
    """One reason to take two people for one."""

    weight: int
    reason: str
    may_join: bool = True
    """If not, it can only lead to a suggestion."""

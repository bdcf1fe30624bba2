"""The rules for dates that several readers and views share."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

# Not strftime: what we write is in English whatever the locale is.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


def from_serial(text: str) -> datetime | None:
    """Read the number of days that a spreadsheet saves for a date whose format was lost: 42444 is in 2016."""
    found = _SERIAL.fullmatch(text)
    return _DAY_ZERO + timedelta(days=int(found[1])) if found else None


def is_day_first(dates: Iterable[tuple[int, int]]) -> bool | None:
    """Judge by the dates that can be read only one way, each given as its first two numbers.

    None means that no date tells, or that they disagree.
    """
    verdicts = {first > 12 for first, second in dates if max(first, second) > 12}
    return verdicts.pop() if len(verdicts) == 1 else None

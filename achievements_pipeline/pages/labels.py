"""Words the pages' numbers, dates and names for visitors."""

import unicodedata
from datetime import date
from functools import lru_cache
from itertools import accumulate

from achievements_pipeline.names import fold
from achievements_pipeline.rules.dates import MONTHS


@lru_cache(maxsize=1 << 14)
def day(on: date) -> str:
    """Word a date: "7 Mar 2014"."""
    return f"{on.day} {month(on)}"


def month(on: date) -> str:
    """Word a date's month: "Mar 2014"."""
    return f"{MONTHS[on.month - 1][:3]} {on.year}"


def between(first: object, last: object) -> str:
    """Word a span whose ends may be the same."""
    return f"{first}" if first == last else f"{first} to {last}"


def initial(name: str) -> str:
    """Return the letter that a name is filed under, or "#"."""
    letter = fold(name)[:1]
    return letter.upper() if letter.isalpha() else "#"


@lru_cache
def shortened(text: str, room: int) -> str:
    """Cut text to the room of so many average letters. SVG can neither wrap nor measure it."""
    fitting = sum(width <= room for width in accumulate(map(_width, text)))
    return text if fitting == len(text) else f"{text[: fitting - 1].rstrip()}…"


def width(text: str) -> float:
    """Estimate the room that text takes, in average letters."""
    return sum(map(_width, text))


def _width(letter: str) -> float:
    if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
        return 1.8
    return 0.6 if letter in " ,.·il" else 1.3 if letter.isupper() else 1

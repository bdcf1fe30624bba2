"""Words the pages' numbers, dates and names for visitors."""

import unicodedata
from datetime import date
from functools import lru_cache
from itertools import accumulate

from achievements_pipeline.names import fold

# Not strftime: the pages are in English whatever the locale is.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def day(on: date) -> str:
    """Word a date: "7 Mar 2014"."""
    return f"{on.day} {_MONTHS[on.month - 1]} {on.year}"


def initial(name: str) -> str:
    """Return the letter that a name is filed under, or "#"."""
    letter = fold(name)[:1]
    return letter.upper() if letter.isalpha() else "#"


@lru_cache
def shortened(text: str, room: int) -> str:
    """Cut text to the room of so many average letters. SVG can neither wrap nor measure it."""
    fitting = sum(width <= room for width in accumulate(map(_width, text)))
    return text if fitting == len(text) else f"{text[: fitting - 1].rstrip()}…"


def _width(letter: str) -> float:
    if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
        return 1.8
    return 0.6 if letter in " ,.·il" else 1.3 if letter.isupper() else 1

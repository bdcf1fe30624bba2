"""Reads a column of dates in any spelling, and guesses nothing."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import product
from typing import Literal

from dateutil import parser

from achievements_pipeline.csvfile import Record
from achievements_pipeline.rules.dates import from_serial, is_day_first
from achievements_pipeline.settings import DateOrder

_DAY_AND_MONTH = re.compile(
    r"(?<![\d:])(?<![\d][-/.])(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(?:\d{4}|\d{2})(?![\d:])"
)
_LANGUAGES = "bg ca cs da de el es et fi fr hr hu id it lt lv nb nl pl pt ro ru sk sl sv tr uk".split()  # noqa: SIM905
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_CONTEXTS: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


def date_reader(
    records: Sequence[Record], column: str, order: DateOrder | None
) -> Callable[[Record], datetime]:
    """Return what reads the date of one of these records, in UTC where it names no zone.

    Whether 01/02/2024 is in January is settled by the setting, else by the dates in the file that can
    be read only one way. Where neither settles it, the error says so.
    """
    pairs = (_day_and_month(record[column]) for record in records)
    day_first = order == "day-first" if order else is_day_first(filter(None, pairs))

    def read(record: Record) -> datetime:
        pair = _day_and_month(record.required(column))
        if pair and pair[0] != pair[1] and max(pair) <= 12 and day_first is None:
            raise record.error(
                f'"{record[column]}" could have the day or the month first; write it as YYYY-MM-DD, '
                'or set date_order to "day-first" or "month-first".'
            )
        return from_serial(record[column]) or _parse(record, column, day_first=bool(pair and day_first))

    return read


def _day_and_month(text: str) -> tuple[int, int] | None:
    found = _DAY_AND_MONTH.search(text)
    return (int(found[1]), int(found[2])) if found else None


def _parse(record: Record, column: str, *, day_first: bool) -> datetime:
    with suppress(ValueError, ArithmeticError):
        # The parser fills in what is missing, so a date is whole only if two different defaults agree.
        one, other = (
            parser.parse(record[column], default=default, dayfirst=day_first, tzinfos=_zone).astimezone(UTC)
            for default in _DEFAULTS
        )
        if one == other and one.year >= 1900:
            return one
    with suppress(ValueError):
        return _in_another_language(record[column].lower())
    raise record.error(f'"{record[column][:60]}" is not a whole date; write it as YYYY-MM-DD.')


def _zone(name: str | None, offset: int | None) -> int:
    """Take a zone's offset. A zone that is only named, such as CST, could be several and counts as UTC."""
    return offset or 0


def _in_another_language(text: str) -> datetime:
    """Read `3. März 2024` or `2024年3月3日`, or raise ValueError."""
    if found := re.match(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]", text):
        return datetime(int(found[1]), int(found[2]), int(found[3]), tzinfo=UTC)
    [month] = {number for word in re.findall(r"[^\W\d]{3,}", text) for number in _months().get(word, ())}
    day, year = sorted(re.findall(r"(?<![\d:])\d+(?![\d:])", text), key=len)
    return datetime.strptime(f"{year} {month} {day} +0000", "%Y %m %d %z")


@cache
def _months() -> dict[str, set[int]]:
    """Return each word's months. "Listopad" is October in Croatian, and November in Polish."""
    from babel.dates import get_month_names

    found: dict[str, set[int]] = {}
    for language, width, context in product(_LANGUAGES, _WIDTHS, _CONTEXTS):
        for number, name in get_month_names(width, context, language).items():
            found.setdefault(name.lower().strip(".").split()[-1], set()).add(number)
    return found

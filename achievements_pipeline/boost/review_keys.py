"""What a formal review's free text gives: its key and its date."""

import hashlib
import re
import unicodedata
from datetime import date

from achievements_pipeline.rules.dates import from_serial, is_day_first

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(
    r"(?<![a-z])(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_FIRST = re.compile(r"(?<!\d)(?:19|20)\d\d[-/.](0?[1-9]|1[0-2])(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.](?:19|20)\d\d(?!\d)")


def fingerprint(submission: str, submitter_raw: str, review_dates: str) -> str:
    """Return the site's key for a review, which ignores accents, case and punctuation."""
    parts = (
        unicodedata.normalize("NFKD", part).lower() for part in (submission, submitter_raw, review_dates)
    )
    return "|".join(re.sub(r"[^a-z0-9]", "", part) for part in parts)


def other_letters(submission: str, review_dates: str) -> str:
    """Return what tells apart reviews that differ only in letters which the site's key leaves out."""
    text = unicodedata.normalize("NFC", submission + review_dates).casefold()
    signs = (each for each in text if unicodedata.category(each)[0] in "LMN")
    letters = "".join(each for each in signs if not unicodedata.normalize("NFKD", each)[0].isascii())
    return f"|{hashlib.sha256(letters.encode()).hexdigest()[:8]}" if letters else ""


def review_month(review_dates: str) -> date | None:
    """Return the first day of the first month that the text names, if it names a year too."""
    if serial := from_serial(review_dates.strip()):
        return serial.date()
    text = review_dates.lower()
    year = _YEAR.search(text)
    if year and (named := list(_MONTH.finditer(text))):
        months = [_MONTHS.index(each[1][:3]) + 1 for each in named]
        # In "December 28 - January 6, 2020", the year is January's.
        before_the_year = months[: sum(each.start() < year.start() for each in named)]
        is_turn_of_year = months[0] >= 10 and any(month <= 3 for month in before_the_year)
        return date(int(year[0]) - is_turn_of_year, months[0], 1)
    if year and (numbered := _YEAR_FIRST.search(text)):
        return date(int(year[0]), int(numbered[1]), 1)
    numeric = [(int(a), int(b)) for a, b in _YEAR_LAST.findall(text)]
    day_first = is_day_first(numeric)
    if year and day_first is not None and 1 <= (month := numeric[0][day_first]) <= 12:
        return date(int(year[0]), month, 1)
    return None

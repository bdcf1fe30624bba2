"""Weighs whether two full names are spellings of one."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from achievements_pipeline.readers.identity.name_distance import Similarity, closeness, similarity

if TYPE_CHECKING:
    from nicknames import NickNamer

_INITIALS = re.compile(r"[^aeiouy]{2}|.")
THREE_INITIALS = 3
_ALIKE = 5


def nearness(mine: Iterable[str], theirs: Iterable[str]) -> Similarity | None:
    """Compare two people's full names, if both have any."""
    return max((similarity(*two) for two in product(mine, theirs)), default=None)


def are_two_names(mine: Iterable[str], theirs: Iterable[str]) -> bool:
    """Tell whether two people's full names cannot be spellings of one."""
    pairs = list(product(mine, theirs))
    return bool(pairs) and not any(spelling_weight(*two) for two in pairs)


def may_be_two_names(mine: Iterable[str], theirs: Iterable[str]) -> bool:
    """Tell whether two people's full names are no more alike than relatives' may be."""
    pairs = list(product(mine, theirs))
    return bool(pairs) and all(spelling_weight(*two) <= _ALIKE for two in pairs)


def is_another_name(one: str, other: str) -> bool:
    """Tell whether two full names share a word, and yet are no spellings of one."""
    return similarity(one, other) == Similarity.RELATIVES and not spelling_weight(one, other)


def are_initials(word: str, name: str) -> bool:
    """Tell whether a word could be a full name's initials, with a middle name that it leaves out."""
    return len(word) == THREE_INITIALS and (word[0], word[-1]) == (name[0], name.split()[-1][0])


def any_starts_with_initials(*names: str) -> bool:
    """Tell whether any of these full names is one such as "fq hart"."""
    return any(_INITIALS.fullmatch(name.split()[0]) for name in names)


def _however_transliterated(name: str) -> str:
    """Make one of Mueller and Muller, and of Yuriy, Yurii and Yury. The "ue" in Xue and Yue is no umlaut."""
    name = re.sub(r"(?<=\w{3})(?:i[ijy]|y[ijy]|y)\b|(?<=\w{3}e)[jy]\b", "i", name)
    return re.sub(r"(?<=[aou])(?<![qxy]u)e(?=\w)| ", "", name.replace("ks", "x"))


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer  # most commands need none

    return NickNamer()


def _is_a_known_nickname(one: str, other: str) -> bool:
    return one in _nicknames().nicknames_of(other) or other in _nicknames().nicknames_of(one)


def spelling_weight(one: str, other: str) -> int:
    """Return 0 for two names that cannot be one, and up to 9 for those that all but are."""
    these, those = one.split(), other.split()
    if sorted(these) == sorted(those) or _however_transliterated(one) == _however_transliterated(other):
        return 9
    if these[2:] and these[:-1] == those[:-1] and these[-1][0] == those[-1][0] in (these[-1], those[-1]):
        return 8
    if these[1:] == those[1:] and _is_a_known_nickname(these[0], those[0]):
        return 8
    near, has_the_surname = similarity(one, other), these[-1] == those[-1]
    if near == Similarity.VARIANTS:
        has_its_words = set(these) <= set(those) or set(those) <= set(these)
        if (has_its_words or any_starts_with_initials(one, other)) and (
            these[0] == those[0] or has_the_surname
        ):
            return 7
        # One given name may start another and be someone else's, as with Paul and Paula, or Yu and Yue.
        return 6 if has_the_surname and abs(len(these[0]) - len(those[0])) > 2 else _ALIKE
    if near == Similarity.LOOKALIKES:
        return _ALIKE
    is_a_nickname = these[0][0] == those[0][0] and (
        any_starts_with_initials(one, other)
        or closeness(these[0], those[0]) >= (0.5 if these[0][:2] == those[0][:2] else 0.6)
    )
    return _ALIKE if has_the_surname and is_a_nickname else 0

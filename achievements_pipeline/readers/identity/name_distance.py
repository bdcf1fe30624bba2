"""How near two full names are, as `names.full_name` gives them."""

import string
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

_PARTICLES = frozenset({"de", "van", "der", "den", "von", "da", "do", "dos", "di", "la", "le", "al", "jr"})
_NEARLY_THE_SAME = 0.85


class Similarity(IntEnum):
    """From the furthest to the nearest."""

    STRANGERS = 0
    RELATIVES = 1
    """They share a word, as after a marriage, with a nickname, or in a family."""
    LOOKALIKES = 2
    """They differ in a letter or two, which may be a misspelling."""
    VARIANTS = 3
    """One is the other reordered or shortened."""


def closeness(one: str, other: str) -> float:
    """Return how much two spellings have in common, from 0 to 1."""
    return SequenceMatcher(None, min(one, other), max(one, other)).ratio()


def are_variants(one: str, other: str) -> bool:
    """Tell whether one full name is the other reordered or shortened. Quicker than `similarity`."""
    these, those = one.split(), other.split()
    is_shortened = these[-1] == those[-1] and (these[0].startswith(those[0]) or those[0].startswith(these[0]))
    return is_shortened or set(these) <= set(those) or set(those) <= set(these)


@lru_cache(maxsize=1 << 14)
def similarity(one: str, other: str) -> Similarity:
    """Compare two full names."""
    if are_variants(one, other):
        return Similarity.VARIANTS
    are_numbered = one.rstrip(string.digits) == other.rstrip(string.digits)  # as in a classroom
    if not are_numbered and closeness(one, other) >= _NEARLY_THE_SAME:
        return Similarity.LOOKALIKES
    shared = set(one.split()) & set(other.split())
    return Similarity.RELATIVES if shared - _PARTICLES else Similarity.STRANGERS

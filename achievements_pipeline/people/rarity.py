"""How rare a word is. Two people may well both be "alex" or "owl", and hardly both "moonlyn"."""

import re
from enum import IntEnum
from functools import cache, lru_cache

from anyascii import anyascii

_ONE_IN_A_MILLION = 600
"""In the list's own unit: hundredths of a power of ten."""
_SHORTEST_RARE, _SHORTEST_RARE_NUMBER = 4, 7
_EAST_ASIAN_NAME = 3


class Rarity(IntEnum):
    """From the most usual."""

    COMMON = 0
    UNCOMMON = 1
    RARE = 2


@cache
def _known_words() -> tuple[str, str]:
    """Return the words and names that are met in English text: the frequent ones, and the others."""
    import wordfreq  # slow to import, and most runs need none

    by_frequency = wordfreq.read_cBpack(wordfreq.available_languages()["en"])
    parts = by_frequency[:_ONE_IN_A_MILLION], by_frequency[_ONE_IN_A_MILLION:]
    frequent, others = (
        " ".join(["", *(word if word.isascii() else anyascii(word) for words in part for word in words), ""])
        for part in parts
    )
    return frequent, others


@lru_cache(maxsize=1 << 12)
def rarity(word: str) -> Rarity:
    """Judge a folded word, or a folded name that is run together."""
    if not word.isascii():
        return Rarity(min(max(len(word) - _EAST_ASIAN_NAME + Rarity.RARE, 0), Rarity.RARE))
    if word.isdecimal():
        return Rarity.RARE if len(word) >= _SHORTEST_RARE_NUMBER else Rarity.COMMON
    frequent, others = _known_words()
    if len(word) <= 2 or f" {word} " in frequent or re.fullmatch(r"(?:user|test|dev|admin|student)\d+", word):
        return Rarity.COMMON
    return Rarity.UNCOMMON if len(word) < _SHORTEST_RARE or f" {word} " in others else Rarity.RARE

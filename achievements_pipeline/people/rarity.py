"""How rare a word is. Two people may well both be "alex" or "owl", and hardly both "moonlyn"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain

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


class _Words:
    """One string for each length of word, which takes a tenth of a set's memory."""

    def __init__(self, lists: Iterable[Iterable[str]]) -> None:
        by_length = defaultdict[int, list[str]](list)
        for word in chain.from_iterable(lists):
            plain = word if word.isascii() else anyascii(word)
            by_length[len(plain)].append(plain)
        self._joined = {length: " ".join(["", *words, ""]) for length, words in by_length.items()}

    def __contains__(self, word: str) -> bool:
        return f" {word} " in self._joined.get(len(word), "")


@cache
def _known_words() -> tuple[_Words, _Words]:
    """Return the words and names that are met in English text: the frequent ones, and the others."""
    import wordfreq  # slow to import, and most runs need none

    by_frequency = wordfreq.read_cBpack(wordfreq.available_languages()["en"])
    return _Words(by_frequency[:_ONE_IN_A_MILLION]), _Words(by_frequency[_ONE_IN_A_MILLION:])


@lru_cache(maxsize=1 << 12)
def rarity(word: str) -> Rarity:
    """Judge a folded word, or a folded name that is run together."""
    if not word.isascii():
        return Rarity(min(max(len(word) - _EAST_ASIAN_NAME + Rarity.RARE, 0), Rarity.RARE))
    if word.isdecimal():
        return Rarity.RARE if len(word) >= _SHORTEST_RARE_NUMBER else Rarity.COMMON
    frequent, others = _known_words()
    if len(word) <= 2 or word in frequent or re.fullmatch(r"(?:user|test|dev|admin|student)\d+", word):
        return Rarity.COMMON
    return Rarity.UNCOMMON if len(word) < _SHORTEST_RARE or word in others else Rarity.RARE


def rarity_of_name(words: Sequence[str]) -> Rarity:
    """Judge a name that is no full name by its folded words. An initial makes it rarer."""
    rarest = max(map(rarity, words))
    if len(words[-1]) == 1 and rarest == Rarity.UNCOMMON:  # as with "Ottilie V."
        return Rarity.RARE
    return max(rarest, Rarity.UNCOMMON if any(len(each) == 1 for each in words) else Rarity.COMMON)

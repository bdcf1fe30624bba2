"""Finds the codes of languages in the names of files and folders."""

import re
from functools import cache, lru_cache

_CODE = (
    r"(?:b\+)?([a-z]{2,3})(?:[_+-](?:r?[A-Z]{2}|[A-Z][a-z]{3}|[a-z]{2}|\d{3}|han[st]|cyrl|latn))*(?:@[a-z]+)?"
)
_WITH_A_CODE = (re.compile(rf"()({_CODE})(\..+|)"), re.compile(rf"(.+?[._-])({_CODE})(\.\w+|)"))
_SOURCE = re.compile(r"en(?:[_-]r?US)?", re.IGNORECASE)
_LONGEST_NAME = 200


@lru_cache(maxsize=1 << 14)
def codes_in(name: str) -> dict[str, str]:
    """Find what may be the code of a language other than English, by the pattern that has * in its place."""
    found = filter(None, (each.fullmatch(name[:_LONGEST_NAME]) for each in _WITH_A_CODE))
    return {f"{each[1]}*{each[4]}": each[3] for each in found if not _SOURCE.fullmatch(each[2])}


@cache
def is_a_language(code: str) -> bool:
    """`api` and `css` look like codes too."""
    from babel import localedata  # slow to import

    return localedata.exists(code)


def languages_in(path: bytes) -> frozenset[str]:
    """Return the codes in a path. A folder such as `lib/io/` may add one, to all languages' files alike."""
    names = path.decode(errors="replace").split("/")
    return frozenset(code for name in names for code in codes_in(name).values() if is_a_language(code))

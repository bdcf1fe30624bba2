"""Finds a project's translations: files whose paths differ only in a language's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import cache

from achievements_pipeline.rules.declared.patterns import Paths

_CATALOGUES = ("*.po", "*.xlf", "*.xliff")
"""These hold nothing but translations, wherever they are."""
_FORMATS = re.compile(
    r".*\.(?:xml|json5?|ya?ml|toml|ini|ftl|ts|js|php|properties|strings|stringsdict|resx|resw|arb|txt|mdx?|rst)"
)
_ELSEWHERE = re.compile(
    r"(?:^|/)(?:vendor|third[_-]party|3rdparty|node_modules|deps|dist|tests?|__tests__|testdata|fixtures|examples?)/"
)
_CODE = (
    r"(?:b\+)?([a-z]{2,3})(?:[_+-](?:r?[A-Z]{2}|[A-Z][a-z]{3}|[a-z]{2}|\d{3}|han[st]|cyrl|latn))*(?:@[a-z]+)?"
)
_WITH_A_CODE = (re.compile(rf"()({_CODE})(\..+|)"), re.compile(rf"(.+?[._-])({_CODE})(\.\w+|)"))
_WIDELY_SPOKEN = frozenset({"de", "es", "fr", "ja", "ko", "pt", "ru", "zh"})
_SOURCE = re.compile(r"en(?:[_-]r?US)?", re.IGNORECASE)
_FEWEST_LANGUAGES, _MANY_LANGUAGES, _MOST_FILE_NAMES, _MOST_EXCEPTIONS = 3, 15, 2, 8

_Folder = defaultdict[str, set[str]]
"""For each name in it, the paths below that. A file has the empty one."""


def translation_paths(paths: Collection[bytes]) -> list[str]:
    """Return patterns as in `.gitignore`, with exceptions for the source language."""
    own = [path for path in (each.decode(errors="replace") for each in paths) if not _ELSEWHERE.search(path)]
    folders: defaultdict[str, _Folder] = defaultdict(lambda: defaultdict(set))
    for parts in (path.split("/") for path in own if _FORMATS.fullmatch(path)):
        for n, part in enumerate(parts):
            folders["/".join(["", *parts[:n], ""])][part].add("/".join(parts[n + 1 :]))
    found = [each for each in _CATALOGUES if any(path.endswith(each[1:]) for path in own)]
    for start, folder in sorted(folders.items()):
        for pattern in sorted({each for name in folder for each in _languages_in(name)}):
            found += _patterns(start, pattern, folder)
    english = ("en.po", "en.xlf", "*.en.xlf", "**/en/**/*.po")
    return [*found, *(f"!{each}" for each in english if _fits_any(each, own))]


def _fits_any(pattern: str, paths: Collection[str]) -> bool:
    fitting = Paths([pattern])
    return any(path.encode() in fitting for path in paths if "en" in path)


@cache
def _languages_in(name: str) -> dict[str, str]:
    """Find what may be a language's code in a name, by the pattern that has * in its place."""
    found = filter(None, (each.fullmatch(name) for each in _WITH_A_CODE))
    return {f"{each[1]}*{each[4]}": each[3] for each in found if not _SOURCE.fullmatch(each[2])}


def _patterns(start: str, pattern: str, folder: _Folder) -> list[str]:
    from babel import localedata

    spoken = {name: language for name in folder if (language := _languages_in(name).get(pattern))}
    if len(_WIDELY_SPOKEN.intersection(spoken.values())) <= 1 or re.search(r"[*?\[\\]", start):
        return []
    if len(spoken) < _MANY_LANGUAGES:  # `api` and `css` look like codes too
        spoken = {name: language for name, language in spoken.items() if localedata.exists(language)}
    below = Counter(each for name in spoken for each in folder[name])
    usual = sorted(each for each, count in below.items() if count >= _FEWEST_LANGUAGES)
    ends = [each and f"/{each}" for each in usual] if len(usual) <= _MOST_FILE_NAMES else ["/"]
    others = sorted(
        name
        for name in folder.keys() - spoken.keys()
        if fnmatchcase(name, pattern)
        and not folder[name].isdisjoint(usual if ends != ["/"] else folder[name])
    )
    if not usual or len(others) > min(len(spoken), _MOST_EXCEPTIONS):
        return []
    return [*(start + pattern + end for end in ends), *(f"!{start}{name}" for name in others)]

"""Finds a project's translations: files whose paths differ only in a language's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from fnmatch import fnmatchcase

from achievements_pipeline.rules.declared.patterns import Paths
from achievements_pipeline.rules.languages import codes_in, is_a_language

LIST_OF_LANGUAGES = "LINGUAS"
"""Gettext's. A change to it alone is neither code nor a translation."""
_CATALOGUES = ("*.po", "*.xlf", "*.xliff", LIST_OF_LANGUAGES)
"""These are about translations, wherever they are."""
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
"""A store's listing has screenshots in each language, which no translator makes."""
_FORMATS = re.compile(
    r".*\.(?:xml|json5?|ya?ml|toml|ini|ftl|ts|js|php|properties|strings|stringsdict|resx|resw|arb|txt|mdx?|rst)"
)
_ELSEWHERE = re.compile(
    r"(?:^|/)(?:vendor|third[_-]party|3rdparty|node_modules|deps|dist|tests?|__tests__|testdata|fixtures|examples?)/"
)
_WIDELY_SPOKEN = frozenset({"de", "es", "fr", "ja", "ko", "pt", "ru", "zh"})
_COUNTRIES = frozenset({"cn", "cz", "dk", "gr", "jp", "kr", "ua", "vn"})
"""Their codes are often used for their languages."""
_FEWEST_LANGUAGES, _MANY_LANGUAGES, _MOST_FILE_NAMES, _MOST_EXCEPTIONS = 3, 15, 2, 8

_Folder = defaultdict[str, set[str]]
"""For each name in it, the paths below that. A file has the empty one."""


def translation_paths(paths: Collection[bytes]) -> list[str]:
    """Return patterns as in `.gitignore`, with exceptions for the source language and for pictures."""
    own = [path for path in (each.decode(errors="replace") for each in paths) if not _ELSEWHERE.search(path)]
    folders: defaultdict[str, _Folder] = defaultdict(lambda: defaultdict(set))
    for parts in (path.split("/") for path in own if _FORMATS.fullmatch(path)):
        for n, part in enumerate(parts):
            folders["/".join(["", *parts[:n], ""])][part].add("/".join(parts[n + 1 :]))
    found = [each for each in _CATALOGUES if any(path.endswith(each.lstrip("*")) for path in own)]
    for start, folder in sorted(folders.items()):
        for pattern in sorted({each for name in folder for each in codes_in(name)}):
            found += _patterns(start, pattern, folder)
    english = ("en.po", "en.xlf", "*.en.xlf", "**/en/**/*.po")
    found += [f"!{each}" for each in english if _fits_any(each, own)]
    translated = Paths(found)
    pictures = {
        path.rpartition(".")[2] for path in own if path.endswith(_PICTURES) and path.encode() in translated
    }
    return [*found, *(f"!*.{each}" for each in sorted(pictures))]


def _fits_any(pattern: str, paths: Collection[str]) -> bool:
    fitting = Paths([pattern])
    return any(path.encode() in fitting for path in paths if "en" in path)


def _patterns(start: str, pattern: str, folder: _Folder) -> list[str]:
    spoken = {name: language for name in folder if (language := codes_in(name).get(pattern))}
    if len(_WIDELY_SPOKEN.intersection(spoken.values())) <= 1 or re.search(r"[*?\[\\]", start):
        return []
    if len(spoken) < _MANY_LANGUAGES:
        spoken = {name: language for name, language in spoken.items() if is_a_language(language)}
    below = Counter(each for name in spoken for each in folder[name])
    usual = sorted(each for each, count in below.items() if count >= _FEWEST_LANGUAGES)
    ends = [each and f"/{each}" for each in usual] if len(usual) <= _MOST_FILE_NAMES else ["/"]
    others = sorted(
        name
        for name in folder.keys() - spoken.keys()
        if fnmatchcase(name, pattern)
        and not _may_be_a_language(name, pattern)
        and not folder[name].isdisjoint(usual if ends != ["/"] else folder[name])
    )
    patterns, most_others = [pattern], min(len(spoken), _MOST_EXCEPTIONS)
    if len(others) > most_others and (pattern, ends) == ("*", ["/"]):
        # The languages' folders stand among the source language's files, so only their shapes tell them.
        patterns = sorted({re.sub("[A-Za-z]", "?", name) for name in spoken})
        others = [name for name in others if any(fnmatchcase(name, each) for each in patterns)]
    if not usual or len(others) > most_others:
        return []
    return [
        *(start + each + end for each in patterns for end in ends),
        *(f"!{start}{name}" for name in others),
    ]


def _may_be_a_language(name: str, pattern: str) -> bool:
    """Among languages, so are `jp`, `nan_Latn_pehoeji` and `malayalam`."""
    from babel import Locale

    before, _, after = pattern.partition("*")
    first = re.split("[_-]", name.removeprefix(before).removesuffix(after).lower())[0]
    names = Locale("en").languages
    is_known = first in names or first.title() in names.values()
    return first not in ("en", "english") and (is_known or first in _COUNTRIES)

"""Sorts a repository's release tags into lines: the main one, and one for each package or other series."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from achievements_pipeline.names import fold

MAIN = ""
_PLAIN_WORDS = frozenset({"r", "rel", "release", "releases", "ver", "version", "stable", "tag", "tags"})
_PREFIX = re.compile(
    r"(.*[@/])v?\d[^@/]*|(.*?)v?\d+(?:[._-]\d+)*(?:[a-z]|[._+-][\w.+-]*)?|(\D*).*", re.IGNORECASE
)


def prefix_of(tag: str) -> str:
    """Return what stands before a tag's number, as `plugin` does in `plugin@2.0` and `plugin-v2.0`."""
    if numbered := re.fullmatch(r"([^@/]*?)[vV]?\d+(?:[._]\d+)+[^@/]*", tag):
        return numbered[1].rstrip("-_. ")
    found = _PREFIX.fullmatch(tag)
    return (found[found.lastindex or 0] if found else "").rstrip("-_./@ ")


def numbers_of(tag: str) -> list[int]:
    """Return a tag's version as numbers. A digit in its prefix is none of them."""
    return [int(number) for number in re.findall(r"\d{1,18}", tag[len(prefix_of(tag)) :])]


def is_spelt_as_a_package(tag: str) -> bool:
    """Tell whether a tag is like `plugin@2.0` or `plugin/v2.0`."""
    return bool(re.search(r"[@/]v?\d", tag))


def is_plain(prefix: str, project: str) -> bool:
    """Tell whether a prefix says no more than that this is a release of the project."""
    rest = "".join(word for word in fold(prefix).split() if word not in _PLAIN_WORDS)
    return rest in ("", fold(project).replace(" ", ""))


def lines_of(tags: Mapping[str, date | None], project: str, packages: Collection[str]) -> dict[str, str]:
    """Return each tag's line. `packages` has the prefixes that are known to be those of packages."""
    by_prefix: defaultdict[str, list[str]] = defaultdict(list)
    for tag in tags:
        prefix = prefix_of(tag)
        by_prefix[MAIN if prefix not in packages and is_plain(prefix, project) else prefix].append(tag)
    main, lines = by_prefix.pop(MAIN, []), dict[str, str]()
    for prefix, own in sorted(by_prefix.items(), key=lambda each: (-len(each[1]), each[0])):
        is_a_package = prefix in packages or (bool(main) and is_spelt_as_a_package(own[0]))
        if not is_a_package and _take_turns(*([tags[tag] for tag in each] for each in (own, main))):
            main += own
        else:
            lines |= dict.fromkeys(own, prefix)
    return lines | dict.fromkeys(main, MAIN)


def _take_turns(one: Sequence[date | None], other: Sequence[date | None]) -> bool:
    """A project that changed the spelling of its tags made the two kinds at different times."""
    theirs = sorted(filter(None, other))
    return not theirs or sum(theirs[0] < day < theirs[-1] for day in filter(None, one)) <= len(one) / 5

"""Works out from a repository's tags which of them are its releases."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from achievements_pipeline.readers.git.repository import Release
from achievements_pipeline.rules.lines import prefix_of

_VERSION = re.compile(
    r"(?P<prefix>.*?)(?P<major>\d+)(?:(?P<mark>[._-])\d+(?:(?P=mark)\d+)*)?"
    r"(?P<ending>[a-z]|[._-](?i:final|release|ga|stable)|)(?P<build>\+[\w.-]+)?"
)
_NO_RELEASE = re.compile(
    r"\d[._-]\d|\d[a-z]$|\d[._+-]$"
    r"|(?<![a-z])(?:rc|alpha|beta|pre|preview|dev|nightly|snapshot|test|canary|before|after|backup)(?![a-z])",
    re.IGNORECASE,
)
_FEWEST = 3


class _Tag(NamedTuple):
    release: Release
    prefix: str
    major: str
    mark: str
    ending: str
    build: str


def release_patterns(tags: Iterable[Release], name: str, packages: Collection[str] = ()) -> list[str]:
    """Return patterns for the main family of version tags, those before or after it, and the packages'."""
    families: defaultdict[tuple[str, str], list[_Tag]] = defaultdict(list)
    for release in tags:
        found = _VERSION.fullmatch(release.name[:200])
        if found and not _NO_RELEASE.search(found["prefix"]):
            tag = _Tag(release, **found.groupdict(""))
            families["" if tag.prefix == "v" else tag.prefix, tag.mark].append(tag)

    def weight(family: list[_Tag]) -> float:
        """A part's tags (`parser-1.2`) may outnumber the whole's, and a bare number may be anything."""
        words = re.sub(r"[\W_]+|v$", "", family[0].prefix.lower())
        is_whole = words in ("", "r", "rel", "release", "version", re.sub(r"[\W_]+", "", name.lower()))
        return len(family) * (5 if is_whole else 1) * (1 if family[0].mark else 0.5)

    chosen: list[list[_Tag]] = []
    of_packages: list[_Tag] = []
    for family in sorted(families.values(), key=weight, reverse=True):
        if family[0].mark == "." and prefix_of(family[0].release.name) in packages:
            of_packages += family
        elif not chosen or (len(family) >= _FEWEST and family[0].mark and _takes_turns(family, chosen)):
            chosen.append(family)
    return [*map(_pattern, chosen), *_package_patterns(of_packages)]


def _package_patterns(tags: Iterable[_Tag]) -> list[str]:
    """`name@1.2` and `name/v1.2` are a package's whatever its name, so that a new one needs no edit."""
    starts = set()
    for tag in tags:
        joint = re.search(r"[@/]v?$", tag.prefix)
        starts.add(f".+{joint[0]}" if joint else _escaped(tag.prefix))
    start = f"({'|'.join(sorted(starts))})" if len(starts) > 1 else "".join(starts)
    return [start + r"\d+(\.\d+)+"] if starts else []


def _takes_turns(family: Sequence[_Tag], chosen: Iterable[Sequence[_Tag]]) -> bool:
    """A project that renamed its tags made the two kinds at different times. A part's run alongside."""
    days = [tag.release.tagged_on for tag in family if tag.release.tagged_on]
    for other in chosen:
        theirs = sorted(tag.release.tagged_on for tag in other if tag.release.tagged_on)
        if theirs and sum(theirs[0] <= day <= theirs[-1] for day in days) > len(days) / 5:
            return False
    return True


def _escaped(text: str) -> str:
    return re.escape(text).replace("\\-", "-")


def _pattern(family: Sequence[_Tag]) -> str:
    prefixes, mark = {tag.prefix for tag in family}, _escaped(family[0].mark)
    endings = sorted({"[a-z]" if len(t.ending) == 1 else _escaped(t.ending) for t in family if t.ending})
    return "".join(
        (
            *(f"(?!{_escaped(start)})" for start in _aliases(family)),
            "v?" if len(prefixes) > 1 else _escaped(family[0].prefix),
            rf"\d+({mark}\d+)+" if mark else r"\d+",
            "[a-z]?" if endings == ["[a-z]"] else f"({'|'.join(endings)})?" if endings else "",
            r"(\+[\w.-]+)?" if any(tag.build for tag in family) else "",
        )
    )


def _aliases(family: Sequence[_Tag]) -> list[str]:
    """Find the starts of tags that mostly give a second name to a higher version's commit."""
    highest: dict[str, int] = {}
    for tag in family:
        highest[tag.release.commit] = max(highest.get(tag.release.commit, 0), int(tag.major))
    starts = Counter(tag.prefix + tag.major + tag.mark for tag in family if tag.mark)
    seconds = Counter(t.prefix + t.major + t.mark for t in family if int(t.major) < highest[t.release.commit])
    return sorted(s for s, count in starts.items() if seconds[s] >= max(_FEWEST, count * 0.8))

"""Words thanks as Markdown, to paste into release notes as it is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from achievements_pipeline.queries.thanks import Contributor, KindOfWork, Thanks
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.releases import UNRELEASED
from achievements_pipeline.text import counted, printable

AwardPage = Callable[[int, str], str]
"""Gives the link for a member and a badge's label."""

# Only what would act as markup, or as a link, so that the notes read well as plain text too.
_MARKUP = re.compile(
    r"[\\`*\[\]<>&~|#$:{}]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|\.(?=[^\W\d_]{2})|(?<=\d)[.)](?= |$)"
)
# No backslash keeps a forge from taking these for a mention or an issue. A word joiner does.
_REFERENCE = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)")


def as_text(text: str) -> str:
    """Return Markdown that shows as this very text, and that links to no one."""
    return _REFERENCE.sub("&#8288;", _MARKUP.sub(r"\\\g<0>", printable(text)))


def _tag(name: str) -> str:
    """A package's tag, which has an @, reads better as code."""
    return f"`{name}`" if re.fullmatch(r"[\w./+-]*@[\w@./+-]+", name) else as_text(name)


def listing(items: Iterable[str]) -> str:
    """Join words as a sentence does."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def by_kind(
    contributors: Sequence[Contributor], kinds: Iterable[KindOfWork]
) -> Iterator[tuple[KindOfWork, list[tuple[Contributor, int]]]]:
    """Yield each kind of work with its people, the busiest first. Spans list only who has nothing else."""
    spans = {kind.achievement for kind in kinds if kind.is_span}
    for kind in kinds:
        counts = [
            (each, count)
            for each in contributors
            if (count := each.counts.get(kind.achievement))
            and (not kind.is_span or each.counts.keys() <= spans)
        ]
        if counts:
            yield kind, sorted(counts, key=lambda each: -each[1])


def by_rank(contributors: Iterable[Contributor]) -> Iterator[tuple[str, str, str, list[Contributor]]]:
    """Yield a rank, a badge's title and label, and those whose highest new rank of it that is."""
    earners: defaultdict[tuple[str, str, str], list[Contributor]] = defaultdict(list)
    for each in contributors:
        for new in {new.badge: new for new in each.ranks}.values():
            earners[new.rank, new.title, new.badge].append(each)
    for rank, title, badge in sorted(earners, key=lambda key: (-RANKS.index(key[0]), key)):
        yield rank, title, badge, earners[rank, title, badge]


def _named(who: Contributor, *, mention: bool) -> str:
    if not (mention and who.login):
        return as_text(who.name)
    return f"@{who.login}" if who.name.lower() == who.login.lower() else f"{as_text(who.name)} (@{who.login})"


def short_notes(thanks: Thanks, *, mention: bool = False) -> str:
    """Return one paragraph, with each name once."""
    if not (people := thanks.contributors):
        return f"There is no one to thank for work {_when(thanks, 'in')}.\n"
    earlier, new = (
        list(dict.fromkeys(_named(each, mention=mention) for each in people if each.first == is_new))
        for is_new in (False, True)
    )
    thanked = f"Thank you to {_everyone(people)} who contributed {_when(thanks, 'to')}"
    if not earlier:
        return f"{thanked}, {'all ' * bool(new[1:])}for the first time: {listing(new)}.\n"
    welcome = f" and, for the first time, {listing(new)}" if new else ""
    return f"{thanked}: {', '.join(earlier) if new else listing(earlier)}{welcome}.\n"


def _everyone(people: Sequence[Contributor]) -> str:
    return f"the {len(people):,} people" if people[1:] else "the one person"


def release_notes(thanks: Thanks, *, mention: bool = False, page_of: AwardPage | None = None) -> str:
    """Return the text, with no line folded: a forge shows each line's end. Each person is mentioned once."""
    people, mentioned = thanks.contributors, set[int]()

    def name(who: Contributor) -> str:
        is_first = who.id not in mentioned
        mentioned.add(who.id)
        return _named(who, mention=mention and is_first)

    def earner(who: Contributor, badge: str) -> str:
        return f"[{as_text(who.name)}](<{page_of(who.id, badge)}>)" if page_of else as_text(who.name)

    if not people:
        return f"## Thanks\n\nThere is no one to thank for work {_when(thanks, 'in')}.\n"
    parts = ["## Thanks", f"Thank you to {_everyone(people)} who contributed {_when(thanks, 'to')}."]
    if new := [name(each) for each in people if each.first]:
        welcome = f"{len(new):,} people" if new[1:] else "One person"
        parts += [
            "### First-time contributors",
            f"{welcome} contributed for the first time. Welcome, {listing(new)}!",
        ]
    for kind, counts in by_kind(people, thanks.kinds):
        unit = as_text(kind.unit.plural[:1].upper() + kind.unit.plural[1:])
        names = listing(f"{name(each)} ({count:,})" for each, count in counts)
        parts += [
            f"### {as_text(kind.title)}",
            f"{unit} from {counted(len(counts), 'person', 'people')}: {names}",
        ]
    if ranks := [
        f"- **{rank.title()}** · {as_text(title)}: {listing(earner(each, badge) for each in earners)}"
        for rank, title, badge, earners in by_rank(people)
    ]:
        parts += ["### Ranks earned", "\n".join(ranks)]
    return "\n\n".join(parts) + "\n"


def _when(thanks: Thanks, into: str) -> str:
    words = []
    if thanks.release == UNRELEASED:
        words.append(f"since {_tag(thanks.previous)}" if thanks.previous else "so far")
    elif thanks.releases[1:]:
        words.append(f"{into} the releases from {_tag(thanks.releases[0])} to {_tag(thanks.releases[-1])}")
    elif thanks.release:
        words.append(f"{into} {_tag(thanks.release)}")
    if thanks.since and thanks.until:
        words.append(f"from {thanks.since} to {thanks.until}")
    elif thanks.since or thanks.until:
        words.append(f"from {thanks.since} on" if thanks.since else f"up to {thanks.until}")
    return ", ".join(words)

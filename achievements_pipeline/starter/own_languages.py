"""Finds the maintainers who import or tidy many languages, and the languages that each of them translates."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.names import fold_name
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.survey import Survey
from achievements_pipeline.rules.declared.patterns import Paths
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.languages import languages_in
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import TODAYS_SHA, has_label, of_kind
from achievements_pipeline.store.database import Database

_MOST_SPOKEN, _FEWEST_MONTHS, _FEWEST_IN_OTHERS = 3, 3, 5
_row, _signed = t.contributions.c, t.signatures.c


class _Change(NamedTuple):
    name: str
    month: str
    languages: frozenset[str]


def own_languages(
    db: Database, survey: Survey, rule: Rule, slug: str, code_slug: str
) -> dict[str, list[str]]:
    """Return the rule's `own_languages`. It names only members who write more code than translations."""
    found: dict[str, list[str]] = {}
    by_member = _changes(db, survey, rule, slug, _mainly_coders(db, slug, code_slug))
    for changes in map(_without_shared_codes, by_member.values()):
        if len({language for each in changes for language in each.languages}) > _MOST_SPOKEN:
            own = _standing_out(changes)
            names = sorted(each.name for each in changes if each.languages.isdisjoint(own))
            if len(names) >= _FEWEST_IN_OTHERS:
                found |= dict.fromkeys({fold_name(name): name for name in reversed(names)}.values(), own)
    return dict(sorted(found.items()))


def _without_shared_codes(changes: Sequence[_Change]) -> list[_Change]:
    """A folder such as `io/` may stand in the paths of all languages."""
    shared = frozenset.intersection(*(each.languages for each in changes))
    return [each._replace(languages=each.languages - shared) for each in changes]


def _standing_out(changes: Sequence[_Change]) -> list[str]:
    """People keep up their own languages for years, and mend the others now and then."""
    months = {(language, each.month) for each in changes for language in each.languages}
    ranked = Counter(language for language, _ in months).most_common(_MOST_SPOKEN + 1)
    for n, ((_, theirs), (_, of_the_next)) in enumerate(pairwise(ranked), 1):
        if theirs >= max(2 * of_the_next, _FEWEST_MONTHS):
            return sorted(language for language, _ in ranked[:n])
    return []


def _mainly_coders(db: Database, slug: str, code_slug: str) -> list[int]:
    translations, code = (sa.func.count().filter(has_label(each)) for each in (slug, code_slug))
    members = sa.select(_signed.user_id).join_from(t.contributions, t.signatures).where(of_kind("commits"))
    coders = members.group_by(_signed.user_id).having(translations > 0, code > translations)
    return list(filter(None, db.execute(coders).scalars()))


def _changes(
    db: Database, survey: Survey, rule: Rule, slug: str, members: Collection[int]
) -> dict[int, list[_Change]]:
    """Leave out a squash of many translators' work, which does not tell who changed which language."""
    theirs = (
        sa.select(
            t.repositories.c.location, TODAYS_SHA.label("sha"), _row.done_at, *_signed["user_id", "raw_name"]
        )
        .select_from(t.contributions.join(t.signatures))
        .join(t.repositories, t.repositories.c.id == _row.repository_id)
        .where(
            of_kind("commits"), has_label(slug), db.among(_signed.user_id, members), _signed.raw_name != ""
        )
        .order_by(t.repositories.c.location)
    )
    translated, changes = Paths(rule.paths), defaultdict(list)
    for location, group in groupby(db.execute(theirs).all(), key=lambda row: row.location):
        rows, files = list(group), defaultdict(set)
        for sha, path in _changed(survey.repositories[location], {row.sha for row in rows}):
            if path in translated:
                files[sha].add(languages_in(path))
        for row in rows:
            if len(files[row.sha]) <= rule.most_languages:
                languages = frozenset[str]().union(*files[row.sha])
                changes[row.user_id].append(_Change(row.raw_name, str(row.done_at)[:7], languages))
    return changes


def _changed(repository: Repository, shas: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """Yield each path that these commits change, after its commit's sha."""
    options = ("--stdin", "-r", "-z", "--root", "--no-renames", "--name-only")
    sha = ""
    for field in repository.git.run("diff-tree", *options, lines=shas).split(b"\0"):
        if (text := field.decode(errors="replace")) in shas:
            sha = text
        else:
            yield sha, field

"""Proposes settings for some repositories. It counts with the pipeline itself, in a scratch database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.preview import scratch_database
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.locations import canonical_location, public_address
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.pipeline import read_all
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.git.packages import packages_of
from achievements_pipeline.readers.git.survey import Survey, survey_repositories, unreadable_warning
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.owners.codeowners import FILES
from achievements_pipeline.rules.icons import icons_for
from achievements_pipeline.settings import Settings, anchored_repository, is_remote, settings_from
from achievements_pipeline.starter.candidates import Table, candidates, committer, likely_bots
from achievements_pipeline.starter.credits import credited_tables
from achievements_pipeline.starter.forges import (
    FORGE_TABLES,
    OWNERS_TABLE,
    SECONDS_TO_READ,
    forge_pages,
    is_github,
)
from achievements_pipeline.starter.ladders import has_rare_top, ladder_for
from achievements_pipeline.starter.overview import overview_of, own_spelling
from achievements_pipeline.starter.own_languages import own_languages
from achievements_pipeline.starter.releases import release_patterns
from achievements_pipeline.store import tables as t
from achievements_pipeline.weblinks import project_page

_COMMITS_PER_CREDIT = 2000
"""A trailer that is rarer than this is no custom of the project's, so a newcomer could not earn by it."""
_MANY_IMPORTS, _A_CUSTOM = 20, 5
_MOST_TAGS = 0.6
"""Where fewer of the tags name who made them, a badge for releases would pass over too many."""


@dataclass(frozen=True)
class Earners:
    """Who would hold an achievement."""

    counts: tuple[int, ...]
    """Each member's, from the highest down."""
    leaders: tuple[str, ...]

    def reaching(self, threshold: int) -> int:
        """Count the members who have done at least so much."""
        return sum(count >= threshold for count in self.counts)


class _Counted(NamedTuple):
    earners: dict[str, Earners]
    releases: list[str]
    warnings: list[str]
    own_languages: dict[str, list[str]]


@dataclass(frozen=True)
class Proposal:
    """The settings, and what they would give."""

    values: dict[str, Any]
    earners: dict[str, Earners]
    releases: tuple[str, ...]
    warnings: tuple[str, ...]
    unread_forges: tuple[str, ...] = ()
    """Those of their achievements that have no count are proposed in comments."""


def propose(addresses: list[str], file: Path, progress: Progress) -> Proposal:
    """Read the repositories, and return the settings that `file` should hold."""
    located = list(dict.fromkeys(anchored_repository(address, Path.cwd()) for address in addresses))
    outside = settings_from({}, file)

    def settings_with(values: dict[str, Any]) -> Settings:
        variables = {"home": str(outside.home), "fetch_timeout_seconds": outside.fetch_timeout_seconds}
        return settings_from(values | variables, file, use_variables=False)

    progress("Opening the repositories")
    survey = survey_repositories(located, settings_with({"release_tags": ".*"}))
    if len(survey.projects) < len({canonical_location(address) for address in located}):
        raise PipelineError(
            unreadable_warning(survey.unreadable)[0].replace("Earlier imports stay", "Check it")
        )
    roots = [project.root for project in survey.projects]
    patterns = dict.fromkeys(
        each for root in roots for each in release_patterns(root.releases, root.name, packages_of(root))
    )
    progress("Looking for the kinds of work")
    overview = overview_of(survey)
    tables = candidates(overview, has_several_repositories=len(survey.repositories) > 1)
    if any(path.encode() in overview.paths for path in FILES):
        tables["code-owners"] = OWNERS_TABLE
    # We ask only a server that the user has named, and that may answer without a token.
    pages, named = forge_pages(roots), {project_page(at) for at in located if at.startswith("http")}
    if asked := [page for page in pages if page in named and not is_github(page)]:
        tables |= {slug: table | {"forges": asked} for slug, table in FORGE_TABLES.items()}
    values: dict[str, Any] = {
        "community_name": own_spelling(roots[0]),
        "repositories": [_as_written(address, file.parent) for address in located],
        **({"release_tags": "|".join(patterns)} if patterns else {}),
        "bots": likely_bots(overview),
        "report_dir": "hall-of-fame",
        "only_declared": True,
    }

    def count(*, with_languages: bool = False) -> _Counted:
        trial = settings_with(
            values | {"achievements": {s: each | {"ranks": [1]} for s, each in tables.items()}}
        )
        hurried = {"fetch_timeout_seconds": SECONDS_TO_READ, "rate_limit_wait_seconds": 0}
        opened = survey_repositories(located, trial, fetch=False)
        return _count(opened, trial.model_copy(update=hurried), progress, with_languages=with_languages)

    progress("Counting the work")
    earners, releases, warnings, languages = count(with_languages=True)
    fewest = {"trailers": overview.authors.total() // _COMMITS_PER_CREDIT, "tags": len(releases) * _MOST_TAGS}
    earners = {
        slug: each for slug, each in earners.items() if _is_worth_it(tables[slug], each.counts, fewest)
    }
    if are_imported := _are_imported(earners.get("translations"), earners.get("code-commits")):
        del earners["translations"]
        tables["code-commits"] = committer([])
    elif languages:
        tables["translations"] |= {"own_languages": languages}
    # What the history shows is known only now. The credits may join members, so all is counted again.
    if (credited := credited_tables(roots, earners)) or are_imported or languages:
        tables = {slug: tables[slug] for slug in earners} | credited
        earners, releases, warnings, _ = count()
    if not earners:
        raise PipelineError("No commit there is a person's; name a repository that people have worked in.")
    icons = icons_for(earners, {})
    values["achievements"] = {
        s: tables[s] | {"icon": icons[s], "ranks": ladder_for(each.counts, _lowest(tables[s]))}
        for s, each in earners.items()
    }
    if any(public_address(address) != address for address in located):
        warnings.append("The file holds no password or token; give git a credential helper for the releases.")
    unread = () if earners.keys() >= FORGE_TABLES.keys() else tuple(pages)
    return Proposal(values, earners, tuple(releases), tuple(warnings), unread)


def _lowest(table: Table) -> int:
    """One month makes no regular, and one repository no explorer."""
    return {"month": 3, "repository": 2}.get(table.get("per", ""), 1)


def _is_worth_it(table: Table, counts: Sequence[int], fewest: Mapping[str, float]) -> bool:
    kind = table.get("from", "")
    if sum(counts) < fewest.get(kind, 0) or counts[0] < _lowest(table):
        return False
    if kind in ("tags", "owners"):  # a newcomer cannot just take these up
        return len(counts) > 1
    return kind != "trailers" or ((len(counts) > 1 or counts[0] >= _A_CUSTOM) and has_rare_top(counts))


def _are_imported(translations: Earners | None, commits: Earners | None) -> bool:
    """Tell whether maintainers commit most translations, for translators whom the history does not name."""
    if not (translations and commits):
        return False
    leading = zip(translations.leaders, translations.counts, strict=False)
    # Where few people write code, a translator may be among the leading committers too.
    others = dict(zip(commits.leaders, commits.counts, strict=False))
    theirs = sum(count for name, count in leading if others.get(name, 0) > count)
    return theirs > max(sum(translations.counts) / 2, _MANY_IMPORTS)


def _as_written(address: str, folder: Path) -> str:
    """Spell a path so that the file still works when it moves along with what is beside it."""
    if is_remote(address):
        return public_address(address)
    path, here = Path(address), folder.resolve()
    relative = str(path.relative_to(here)) if path.is_relative_to(here) else address
    return address if is_remote(relative) or relative.startswith("~") else relative


def _count(survey: Survey, settings: Settings, progress: Progress, *, with_languages: bool) -> _Counted:
    registry, earners = Registry.of(settings), {}
    with scratch_database(registry.programme) as db:
        warnings = read_all(db, Inputs(settings, settings.repositories, opened=survey), progress)
        catalogue, members = load_catalogue(db), load_members(db)
        committers = set(
            db.execute(sa.select(t.signatures.c.user_id).where(t.signed_in == "commit")).scalars()
        )
        releases = list(db.execute(sa.select(t.versions.c.name)).scalars())
        has_read_forges = not db.count(t.bookmarks, ~t.bookmarks.c.is_whole)
        for slug in (
            each for each in registry.programme.order if has_read_forges or each not in FORGE_TABLES
        ):
            comparison = Comparison(db, registry.sources[slug], catalogue.achievement(slug))
            counts = comparison.per_member(comparison.missing())
            # An owner whose login leads to no committer would be listed twice, once by that login.
            if counts and (slug != "code-owners" or counts.keys() <= committers):
                leading = sorted(counts, key=lambda member_id: (-counts[member_id], member_id))
                names = tuple(members[member_id].name for member_id in leading[:3])
                earners[slug] = Earners(tuple(counts[member_id] for member_id in leading), names)
        rule = registry.programme.rules.get("translations") if with_languages else None
        languages = own_languages(db, survey, rule, "translations", "code-commits") if rule else {}
    return _Counted(earners, releases, warnings, languages)

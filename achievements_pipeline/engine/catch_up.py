"""Applies new and changed rules to files, and to the repositories that were read before, with no network."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.engine.invalidations import find_members
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.files.declared import import_files
from achievements_pipeline.readers.git.commits import import_commits
from achievements_pipeline.readers.git.mirror import mirror_folder
from achievements_pipeline.readers.git.survey import Survey, survey_repositories
from achievements_pipeline.readers.git.tags import import_tags
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.lists.reader import archives_of, import_lists
from achievements_pipeline.readers.owners.reader import import_owners
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings, is_remote
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import ALL_OWNERS, ALL_TAGS, checkpoints_of
from achievements_pipeline.store.database import Database


def unread(db: Database, rules: Mapping[str, Rule]) -> dict[str, set[str]]:
    """Return, by achievement, the locations that its rule has not been tried on. A broken file is one."""
    found = {
        slug: {
            location
            for location, checkpoint in checkpoints_of(db, slug, rule).items()
            if checkpoint is None or (checkpoint.error and rule.kind == "file")
        }
        for slug, rule in rules.items()
    }
    return {slug: locations for slug, locations in found.items() if locations}


def catch_up(db: Database, settings: Settings, progress: Progress) -> None:
    """Read what any rule has not seen, each history once. What cannot be read gets no checkpoint."""
    rules = programme_of(settings).rules
    with db.lock(UPSTREAM_LOCK):
        due = unread(db, rules)
        histories = {location for slug in due if rules[slug].judges_commits for location in due[slug]}
        needs_tags, needs_owners = (any(at in each for each in due.values()) for at in (ALL_TAGS, ALL_OWNERS))
        survey = _reopened(db, settings, histories) if histories or needs_tags or needs_owners else Survey()
        if behind := {at: each for at, each in survey.repositories.items() if at in histories}:
            with suppress(PipelineError):
                import_commits(db, Survey(repositories=behind), settings, progress)
        if needs_tags and survey.repositories:
            import_tags(db, survey, settings)
        if needs_owners and survey.repositories:
            import_owners(db, survey, settings)
        import_files(db, {slug: rules[slug] for slug in due}, settings)
    archives = archives_of(rules[slug] for slug in due)
    import_lists(db, [at for at in archives if not is_remote(at)], settings, progress)
    if due:
        find_members(db, settings)


def _reopened(db: Database, settings: Settings, wanted: Collection[str]) -> Survey:
    """Open the projects, which lead to their submodules, and then any other repository that is wanted."""

    def opened(addresses: list[str]) -> Survey:
        with suppress(PipelineError):
            return survey_repositories(addresses, settings, fetch=False)
        return Survey()

    def addresses_of(locations: Collection[str]) -> list[str]:
        spellings = ((at, f"{at}.git") for at in sorted(locations))
        found = (next((each for each in two if _is_here(each, settings)), "") for two in spellings)
        return list(filter(None, found))

    with_releases = sa.select(t.repositories.c.location).select_from(t.repositories.join(t.versions))
    projects = addresses_of(set(db.execute(with_releases).scalars()))
    survey = opened([*projects, *settings.repositories])
    survey.repositories |= opened(addresses_of(set(wanted) - survey.repositories.keys())).repositories
    return survey


def _is_here(address: str, settings: Settings) -> bool:
    return (
        mirror_folder(address, settings.home / "mirrors") if is_remote(address) else Path(address)
    ).is_dir()

"""Brings the stored commits up to date with the repositories, one transaction for each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.locations import repository_name
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.copies import could_earn_twice, find_copies
from achievements_pipeline.readers.git.history import Batch, History, mailmap_of, open_history
from achievements_pipeline.readers.git.listing import Portion
from achievements_pipeline.readers.git.missing import rewritten_keys
from achievements_pipeline.readers.git.parallel import in_parallel
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository, open_repository
from achievements_pipeline.readers.git.shipping import find_releases, stored_pins
from achievements_pipeline.readers.git.stored import (
    READER,
    forget_commits,
    note_repositories,
    stored_repositories,
)
from achievements_pipeline.readers.git.survey import Survey, unreadable_warning
from achievements_pipeline.readers.git.writer import store_history
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.identity.mailmaps import store_mailmap
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.rules.declared.matcher import Matcher
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import checkpoints_of
from achievements_pipeline.store.contributions import in_history
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import REPOSITORY, note_read
from achievements_pipeline.text import counted


def import_commits(db: Database, survey: Survey, settings: Settings, progress: Progress) -> list[str]:
    """Read what is new in each repository, or all of it where a rule is new, and return the warnings."""
    rules = {slug: rule for slug, rule in programme_of(settings).rules.items() if rule.judges_commits}
    left_out = {repository_name(name).lower() for name in settings.skip_commits_of}
    failures: dict[str, str] = {}
    warnings = Mailmap.from_file(settings.mailmap, settings.encoding).warnings
    with db.lock(UPSTREAM_LOCK):
        stored = stored_repositories(db, survey, settings)
        note_repositories(db, survey, settings)
        signatures = Signatures(db, settings)
        filled = sa.select(t.repositories.c.id).where(sa.exists().where(in_history(t.repositories.c.id)))
        has_rows = set(db.execute(filled).scalars())

        names = {at: {row.name.lower(), repository_name(at).lower()} for at, row in stored.items()}
        skipped = {location for location in stored if names[location] & left_out}
        for location in sorted(skipped):
            if stored[location].id in has_rows:
                forget_commits(db, stored[location].id)
            if location in survey.repositories:  # its word on names still holds
                with suppress(GitError), db.transaction():
                    mailmap = mailmap_of(survey.repositories[location], settings.encoding)
                    store_mailmap(db, stored[location].id, signatures.learn_from(mailmap))
        tips: dict[str, list[str]] = {
            at: row.tips.split() if row.read_by == READER else [] for at, row in stored.items()
        }
        behind = _rules_behind(db, rules)
        changed = [
            repository
            for location, repository in survey.repositories.items()
            if location not in skipped and repository.tips
            if not repository.is_whole or location in behind or tips[location] != list(repository.tips)
        ]

        pins = stored_pins(db) if changed else {}

        def opened(repository: Repository) -> History:
            row = stored[repository.location]
            if row.id in has_rows:
                # What another run has stored since the survey must not seem to have vanished.
                repository = open_repository(
                    repository.location, settings, repository.git.folder, is_submodule=repository.is_submodule
                )
            covering = {slug: rule for slug, rule in rules.items() if rule.covers(row.location)}
            return open_history(
                repository,
                tips[row.location],
                Matcher(covering),
                pins=None if row.id in has_rows else pins.get(row.id, []),
                whole=row.location in behind,
                settings=settings,
            )

        # Rewritten commits are few, and their new shas may turn up in other repositories too.
        rewritten, read = rewritten_keys(db) if changed else {}, Counter[str]()

        def announced(history: History, batches: Iterable[Batch]) -> Iterator[Batch]:
            for batch in batches:
                read[history.repository.location] += len(batch.commits)
                progress(
                    f"Read {counted(read.total(), 'commit')}, in {len(read)} of {len(changed)} repositories"
                )
                yield batch

        for history, batches in _histories(opened, changed, failures):
            row = stored[history.repository.location]
            try:
                with db.transaction():
                    last = db.scalar(sa.select(sa.func.max(t.contributions.c.id))) or 0
                    rewritten |= store_history(
                        db,
                        row.id,
                        history,
                        announced(history, batches),
                        signatures,
                        rewritten,
                        behind.get(row.location, ()),
                    )
                    # A backfill may come between this and the step that finds members and copies.
                    if not settings.count_copies and could_earn_twice(db, last):
                        find_copies(db, count_them=False)
            except GitError as error:
                failures[history.repository.name] = str(error)
                signatures = Signatures(db, settings)
            warnings += history.mailmap.warnings
        whole = [at for at, each in survey.repositories.items() if each.name not in failures]
        counting = (each for location, each in survey.repositories.items() if location not in skipped)
        failures |= find_releases(db, (each for each in counting if each.name not in failures))
        note_read(db, REPOSITORY, whole)
        if failures:
            note_repositories(db, survey, settings, failures)
    if failures and len(failures) == len(survey.repositories):
        raise PipelineError(unreadable_warning(failures)[0])
    unknown = left_out.difference(*names.values()) if survey.repositories else set()
    misspelt = [
        f"skip_commits_of names {name}, which is no repository that was read." for name in sorted(unknown)
    ]
    return unreadable_warning(failures) + misspelt + warnings


def _histories(
    opened: Callable[[Repository], History], repositories: Iterable[Repository], failures: dict[str, str]
) -> Iterator[tuple[History, Iterator[Batch]]]:
    """Yield each history with its batches. Git diffs the next ones while the caller stores this one."""

    def portions() -> Iterator[tuple[History, Portion]]:
        for repository, history in in_parallel(opened, repositories):
            if isinstance(history, GitError):
                failures[repository.name] = str(history)
            else:
                yield from ((history, shas) for shas in history.portions())

    logs = in_parallel(lambda portion: portion[0].log_of(portion[1]), portions())
    for history, own in groupby(logs, key=lambda each: each[0][0]):
        yield history, history.batches((portion, log) for (_, portion), log in own)


def _rules_behind(db: Database, rules: Mapping[str, Rule]) -> dict[str, list[str]]:
    """List, by repository, the rules that have not judged all of its stored commits."""
    behind: dict[str, list[str]] = {}
    for slug, rule in rules.items():
        for location, checkpoint in checkpoints_of(db, slug, rule).items():
            if not (checkpoint and checkpoint.is_whole):
                behind.setdefault(location, []).append(slug)
    return behind

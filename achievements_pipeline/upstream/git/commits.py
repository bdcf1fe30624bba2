"""Brings `libraries_commit` up to date with the repositories, one transaction for each."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.locations import repository_name
from achievements_pipeline.names import Identity
from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.marks import marks_of
from achievements_pipeline.upstream import Progress
from achievements_pipeline.upstream.git.findings import store_findings
from achievements_pipeline.upstream.git.history import History, read_history
from achievements_pipeline.upstream.git.parallel import in_parallel
from achievements_pipeline.upstream.git.program import GitError
from achievements_pipeline.upstream.git.repository import Repository, open_repository
from achievements_pipeline.upstream.git.rewrites import Vanished, pair_rewrites
from achievements_pipeline.upstream.git.stored import forget_commits, set_tips, stored_repositories
from achievements_pipeline.upstream.git.survey import Survey, unreadable_warning
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK, Signatures

_COLUMNS = (
    "sha",
    "current_sha",
    "author_id",
    "is_coauthor",
    "committed_at",
    "is_merge",
    "docs_files_changed",
    "subject_checksum",
)
_todays_sha = sa.func.coalesce(t.commits.c.current_sha, t.commits.c.sha)


def import_commits(db: Database, survey: Survey, settings: Settings, progress: Progress) -> list[str]:
    """Read what is new in each repository, or all of it where a rule is new, and return the warnings."""
    rules = {slug: rule for slug, rule in programme_of(settings).rules.items() if rule.judges_commits}
    left_out = {repository_name(name).lower() for name in settings.skip_commits_of}
    failures = {}
    with db.lock(UPSTREAM_LOCK):
        stored = stored_repositories(db, survey)
        signatures = Signatures(db, settings)
        filled = sa.select(t.repositories.c.id).where(
            sa.exists().where(t.commits.c.repository_id == t.repositories.c.id)
        )
        has_rows = set(db.execute(filled).scalars())
        # Rewritten commits are few, and their new shas may turn up in other repositories too.
        rewritten = db.mapping(
            sa.select(*t.commits.c["current_sha", "sha"]).where(t.commits.c.current_sha.is_not(None))
        )

        for row in stored.values():
            if row.name.lower() in left_out and row.id in has_rows:
                forget_commits(db, row.id)
        behind = _rules_behind(db, rules)
        changed = [
            repository
            for location, repository in survey.repositories.items()
            if repository.name.lower() not in left_out and repository.tips
            if repository.is_shallow
            or location in behind
            or stored[location].tips.split() != list(repository.tips)
        ]

        def read(repository: Repository) -> History:
            row = stored[repository.location]
            if row.id in has_rows:
                # What another run has stored since the survey must not seem to have vanished.
                repository = open_repository(repository.location, settings, repository.git.folder)
            covering = {slug: rule for slug, rule in rules.items() if rule.covers(row.location)}
            how = {"whole": row.location in behind, "compare": row.id in has_rows}
            return read_history(repository, row.tips.split(), covering, **how)

        for done, (repository, history) in enumerate(in_parallel(read, changed), 1):
            if isinstance(history, GitError):
                failures[repository.name] = str(history)
            else:
                row = stored[repository.location]
                with db.transaction():
                    _store(db, row.id, history, signatures, rewritten, behind.get(row.location, ()))
            progress(f"Read the commits of {done} of {len(changed)} changed repositories")
    if failures and len(failures) == len(survey.repositories):
        raise PipelineError(unreadable_warning(failures)[0])
    unknown = left_out - {row.name.lower() for row in stored.values()} if survey.repositories else set()
    misspelt = [
        f"skip_commits_of names {name}, which is no repository that was read." for name in sorted(unknown)
    ]
    return unreadable_warning(failures) + misspelt


def _rules_behind(db: Database, rules: Mapping[str, Rule]) -> dict[str, list[str]]:
    """List, by repository, the rules that have not judged all of its stored commits."""
    behind: dict[str, list[str]] = {}
    for slug, rule in rules.items():
        for location, mark in marks_of(db, slug, rule).items():
            if not (mark and mark.is_whole):
                behind.setdefault(location, []).append(slug)
    return behind


def _store(
    db: Database,
    repository_id: int,
    history: History,
    signatures: Signatures,
    rewritten: dict[str, str],
    behind: Collection[str],
) -> None:
    its_own = t.commits.c.repository_id == repository_id
    known = set(db.execute(sa.select(_todays_sha).where(its_own)).scalars().all())
    commits = [commit for commit in history.commits if commit.sha not in known]
    if history.reachable is not None:
        gone = its_own & db.among(_todays_sha, known - history.reachable)
        rewritten |= pair_rewrites(_vanished(db, gone), commits)
        # What a shallow read stored is read again here, in full, and replaced.
        again = its_own & db.among(_todays_sha, known.intersection(commit.sha for commit in history.commits))
        db.execute(t.commits.delete().where(gone | again))
        commits = history.commits

    people = (person for commit in commits for person in (commit.author, *commit.coauthors))
    ids = signatures.add(people, "commit", repository_id, history.mailmap)
    rows = [
        (
            key := rewritten.get(commit.sha, commit.sha),
            None if key == commit.sha else commit.sha,
            ids[person],
            person != commit.author,
            commit.authored_at,
            commit.is_merge,
            commit.docs_files_changed,
            commit.subject_checksum,
        )
        for commit in commits
        for person in dict.fromkeys((commit.author, *commit.coauthors))
        if person in ids
    ]
    db.execute(db.insert_rows(t.commits, _COLUMNS, rows, repository_id=repository_id))
    store_findings(
        db,
        repository_id,
        history,
        signatures,
        committers=ids,
        rewritten=rewritten,
        stored=known,
        behind=behind,
    )
    if not history.repository.is_shallow:
        set_tips(db, repository_id, " ".join(history.repository.tips))


def _vanished(db: Database, gone: sa.ColumnElement[bool]) -> list[Vanished]:
    rows = (
        sa.select(
            *t.commits.c["sha", "committed_at", "subject_checksum"], *t.signatures.c["raw_name", "raw_email"]
        )
        .select_from(t.commits.join(t.signatures))
        .where(gone, ~t.commits.c.is_coauthor)
        .order_by(t.commits.c.id)
    )
    return [
        Vanished(key, Identity(name, email), at, subject)
        for key, at, subject, name, email in db.execute(rows)
    ]

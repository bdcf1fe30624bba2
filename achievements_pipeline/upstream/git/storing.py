"""Stores what one repository's history gave, so that each commit keeps the key that it was first given."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from achievements_pipeline.names import Identity
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.git.findings import store_findings
from achievements_pipeline.upstream.git.history import History
from achievements_pipeline.upstream.git.log import Commit
from achievements_pipeline.upstream.git.rewrites import Vanished, pair_rewrites
from achievements_pipeline.upstream.git.stored import retire_commits, set_tips
from achievements_pipeline.upstream.identity.mailmaps import store_mailmap
from achievements_pipeline.upstream.identity.signatures import Signatures

_COLUMNS = (
    *("sha", "current_sha", "author_id", "is_coauthor", "committed_at", "is_merge"),
    *("docs_files_changed", "subject_checksum", "picked_from", "signed_off_as"),
)
_todays_sha = sa.func.coalesce(t.commits.c.current_sha, t.commits.c.sha)

CommitRow = tuple[object, ...]


def rewritten_keys(db: Database) -> dict[str, str]:
    """Return, by its sha, the key of every commit that is or was a rewrite of another."""
    found: dict[str, str] = {}
    for table in (t.former_commits, t.commits):
        found |= db.mapping(sa.select(*table.c["current_sha", "sha"]).where(table.c.current_sha.is_not(None)))
    return found


def store_history(
    db: Database,
    repository_id: int,
    history: History,
    signatures: Signatures,
    rewritten: dict[str, str],
    behind: Collection[str],
) -> None:
    """Make a repository's rows those of its history, in the caller's transaction. `rewritten` is added to."""
    its_own = t.commits.c.repository_id == repository_id
    known = set(db.execute(sa.select(_todays_sha).where(its_own)).scalars().all())
    commits = [commit for commit in history.commits if commit.sha not in known]
    if history.reachable is not None and (gone := known - history.reachable):
        retire_commits(db, its_own & db.among(_todays_sha, gone))
    if history.repository.is_whole:
        rewritten |= _rewrites(db, repository_id, commits, rewritten)
        commits = history.commits  # what a shallow read or an older reader stored may need mending

    store_mailmap(db, repository_id, signatures.learn_from(history.mailmap))
    people = (person for commit in commits for person in (commit.author, *commit.coauthors))
    ids = signatures.add(people, "commit", repository_id, history.mailmap)
    # The oldest first: of two copies, the one that is stored first names the work.
    due = {
        commit.sha: _rows(commit, rewritten.get(commit.sha, commit.sha), ids) for commit in reversed(commits)
    }
    if again := known & due.keys():
        had: defaultdict[str, set[CommitRow]] = defaultdict(set)
        for sha, *row in db.execute(sa.select(_todays_sha, *t.commits.c[_COLUMNS]).where(its_own)):
            had[sha].add(tuple(row))
        due = {sha: rows for sha, rows in due.items() if set(rows) != had[sha]}
        retire_commits(db, its_own & db.among(_todays_sha, again & due.keys()))
    new = [row for rows in due.values() for row in rows]
    db.execute(db.insert_rows(t.commits, _COLUMNS, new, repository_id=repository_id))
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
    if history.repository.is_whole:
        set_tips(db, repository_id, " ".join(history.repository.tips))


def _rows(commit: Commit, key: str, ids: Mapping[Identity, int]) -> list[CommitRow]:
    return [
        (
            *(key, None if key == commit.sha else commit.sha, ids[person], person != commit.author),
            *(commit.authored_at, commit.is_merge, commit.docs_files_changed, commit.subject_checksum),
            *(commit.picked_from, commit.signed_off_as if person == commit.author else None),
        )
        for person in dict.fromkeys((commit.author, *commit.coauthors))
        if person in ids
    ]


def _rewrites(
    db: Database, repository_id: int, new: Sequence[Commit], rewritten: Mapping[str, str]
) -> dict[str, str]:
    """Pair the new commits with those that this repository once had, and now has in no form."""
    former = t.former_commits.c
    alive = sa.select(t.commits.c.sha).where(t.commits.c.repository_id == repository_id)
    rows = (
        sa.select(
            *former["sha", "committed_at", "subject_checksum"], *t.signatures.c["raw_name", "raw_email"]
        )
        .select_from(t.former_commits.join(t.signatures, t.signatures.c.id == former.author_id))
        .where(former.repository_id == repository_id, former.sha.not_in(alive))
        .order_by(former.commit_id.desc())
    )
    vanished: dict[str, Vanished] = {}
    for key, at, subject, name, email in db.execute(rows) if new else ():
        vanished.setdefault(key, Vanished(key, Identity(name, email), at, subject))
    strangers = [commit for commit in new if not vanished.pop(rewritten.get(commit.sha, commit.sha), None)]
    return pair_rewrites(vanished.values(), strangers)

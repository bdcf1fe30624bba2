"""Stores what one repository's history gave, so that each commit keeps the key that it was first given."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import sqlalchemy as sa

from achievements_pipeline.names import Identity
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.git.captions import store_captions
from achievements_pipeline.upstream.git.findings import store_findings
from achievements_pipeline.upstream.git.history import History
from achievements_pipeline.upstream.git.log import Commit
from achievements_pipeline.upstream.git.rewrites import Vanished, pair_rewrites
from achievements_pipeline.upstream.git.stored import retire_commits, set_tips
from achievements_pipeline.upstream.identity.mailmaps import store_mailmap
from achievements_pipeline.upstream.identity.parsing import partners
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
    for table, of_authors in ((t.former_commits, sa.true()), (t.commits, ~t.commits.c.is_coauthor)):
        rewrites = sa.select(*table.c["current_sha", "sha"]).where(table.c.current_sha.is_not(None))
        found |= db.mapping(rewrites.where(of_authors))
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
    if commits:
        rewritten |= _rewrites(db, repository_id, commits, history.on_branches, rewritten)
    if history.repository.is_whole:
        commits = history.commits  # what a shallow read or an older reader stored may need mending

    store_mailmap(db, repository_id, signatures.learn_from(history.mailmap))
    people = (person for commit in commits for person in _people(commit, signatures))
    ids = signatures.add(people, "commit", repository_id, history.mailmap)
    # The oldest first: of two copies, the one that is stored first names the work.
    due = {commit.sha: _rows(commit, rewritten, ids) for commit in reversed(commits)}
    if again := known & due.keys():
        had: defaultdict[str, set[CommitRow]] = defaultdict(set)
        for sha, *row in db.execute(sa.select(_todays_sha, *t.commits.c[_COLUMNS]).where(its_own)):
            had[sha].add(tuple(row))
        due = {sha: rows for sha, rows in due.items() if set(rows) != had[sha]}
        retire_commits(db, its_own & db.among(_todays_sha, again & due.keys()))
    new = [row for rows in due.values() for row in rows]
    db.execute(db.insert_rows(t.commits, _COLUMNS, new, repository_id=repository_id))
    store_captions(db, repository_id, history, signatures, rewritten)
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
    own = t.repositories.update().where(t.repositories.c.id == repository_id)
    db.execute(
        own.values(is_shallow=(t.repositories.c.tips == "") if history.repository.is_shallow else False)
    )
    if history.repository.is_whole:
        set_tips(db, repository_id, " ".join(history.repository.tips))


def _people(commit: Commit, signatures: Signatures) -> Iterator[Identity]:
    """A pair that was erased as one identity stays out."""
    erased = {person for pair in commit.pairs if signatures.was_erased_as(pair) for person in partners(pair)}
    return (person for person in (commit.author, *commit.coauthors) if person not in erased)


def _rows(commit: Commit, rewritten: Mapping[str, str], ids: Mapping[Identity, int]) -> list[CommitRow]:
    rows: list[CommitRow] = []
    for person in filter(ids.__contains__, dict.fromkeys((commit.author, *commit.coauthors))):
        sha, is_coauthor = commit.sha_for(person), person != commit.author
        key = rewritten.get(sha, sha)
        rows.append(
            (
                *(key, None if key == commit.sha else commit.sha, ids[person], is_coauthor),
                *(commit.authored_at, commit.is_merge, commit.docs_files_changed, commit.subject_checksum),
                *(commit.picked_from, None if is_coauthor else commit.signed_off_as),
            )
        )
    return rows


def _rewrites(
    db: Database,
    repository_id: int,
    new: Sequence[Commit],
    on_branches: Collection[str],
    rewritten: Mapping[str, str],
) -> dict[str, str]:
    """Pair the new commits with those that the branches once had and now have in no form. A tag may still."""
    alive = {rewritten.get(sha, sha) for sha in on_branches}
    stored = sa.select(t.commits.c.sha).where(
        t.commits.c.repository_id == repository_id, ~t.commits.c.is_coauthor
    )
    off_branches = db.among(t.commits.c.sha, set(db.execute(stored).scalars().all()) - alive)
    vanished: dict[str, Vanished] = {}
    for table, which in ((t.commits, off_branches & ~t.commits.c.is_coauthor), (t.former_commits, sa.true())):
        rows = (
            sa.select(
                *table.c["sha", "committed_at", "subject_checksum"], *t.signatures.c["raw_name", "raw_email"]
            )
            .select_from(table.join(t.signatures, t.signatures.c.id == table.c.author_id))
            .where(table.c.repository_id == repository_id, which)
        )
        for key, at, subject, name, email in db.execute(rows.order_by(table.c.id.desc())):
            if key not in alive:
                vanished.setdefault(key, Vanished(key, Identity(name, email), at, subject))
    strangers = [commit for commit in new if not vanished.pop(rewritten.get(commit.sha, commit.sha), None)]
    return pair_rewrites(vanished.values(), strangers)

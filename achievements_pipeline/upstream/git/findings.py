"""Stores what the declared rules found in a repository's history, and how far each has got there."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from achievements_pipeline.names import Identity
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.marks import Mark, drop_marks, set_marks
from achievements_pipeline.upstream.git.history import History
from achievements_pipeline.upstream.identity.signatures import Signatures
from achievements_pipeline.upstream.work import store_work


def store_findings(
    db: Database,
    repository_id: int,
    history: History,
    signatures: Signatures,
    *,
    committers: Mapping[Identity, int],
    rewritten: Mapping[str, str],
    stored: Collection[str],
    behind: Collection[str],
) -> None:
    """Replace the work in the commits that were judged, and drop that in commits which are gone.

    `stored` has the shas from earlier reads, and `behind` the rules that had not seen all of them.
    """
    judge, location = history.judge, history.repository.location
    named = (w.who for slug, rule in judge.rules.items() if rule.trailers for w in judge.found[slug])
    mentioned = signatures.add(named, "trailer", repository_id, history.mailmap)
    drop_marks(db, location)  # a rule that missed this read must see the whole history when it returns
    if not judge.rules:
        return

    shas = {commit.sha for commit in history.judged}
    is_all = history.repository.is_whole or shas.issuperset(stored)
    keys = {rewritten.get(sha, sha) for sha in shas}
    if history.reachable is not None:
        its_own = (t.work.c.repository_id == repository_id) & t.work.c.kind.in_(COMMIT_KINDS)
        had = set(db.execute(sa.select(t.work.c.key).where(its_own).distinct()).scalars())
        squashed = sa.select(t.commits.c.sha).where(
            t.commits.c.repository_id == repository_id, t.commits.c.is_coauthor
        )
        keys |= (
            had - {rewritten.get(sha, sha) for sha in history.reachable} - set(db.execute(squashed).scalars())
        )
    marks = {}
    for slug, rule in judge.rules.items():
        error = judge.errors.get(slug, "")
        marks[slug] = Mark(rule.digest, not error and (is_all or slug not in behind), error)
        if not error:
            store_work(
                db,
                slug,
                rule.kind,
                (w._replace(key=rewritten[w.key]) if w.key in rewritten else w for w in judge.found[slug]),
                mentioned if rule.trailers else committers,
                replacing=None if is_all and behind else db.among(t.work.c.key, keys),
                repository_id=repository_id,
                author_ids=committers,
            )
    set_marks(db, location, marks)

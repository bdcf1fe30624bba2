"""Stores the work of a reader that reads all of its input each time. It needs nothing else."""

from collections.abc import Callable, Mapping, Sequence

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.work import Work, store_work
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.store.checkpoints import Checkpoint, drop_checkpoints, set_checkpoints
from achievements_pipeline.store.database import Database

Found = Mapping[int | None, Sequence[Work]]
"""By the id of the repository that it was found in, or under None."""


def read_whole(db: Database, inputs: Inputs, kind: str, find: Callable[[Rule], Found]) -> list[str]:
    """Replace each rule's work, and return the warnings. An error fails its own achievement alone."""
    warnings = []
    for slug, rule in inputs.rules(kind).items():
        with db.lock(UPSTREAM_LOCK), db.transaction():
            try:
                found, error = find(rule), ""
            except PipelineError as broken:
                found, error = {}, str(broken)
                warnings.append(error)
            for repository_id, work in found.items():
                ids = Signatures(db, inputs.settings).add((each.who for each in work), kind)
                store_work(db, slug, kind, work, ids, repository_id=repository_id)
            drop_checkpoints(db, None, [slug])
            set_checkpoints(db, kind, {slug: Checkpoint(rule.digest, not error, error)})
    return list(dict.fromkeys(warnings))

"""Fails a run in its last step, once all that could be done is done."""

import dagster as dg

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.backfill import not_in_catalogue
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.orchestration.assets.backfill import problem_of
from achievements_pipeline.orchestration.options import BackfillOptions
from achievements_pipeline.orchestration.step import Step
from achievements_pipeline.upstream.reading import REPOSITORIES, reading_errors

EVERY_SOURCE_RAN = "every_source_ran"
"""Marks the failure of a run that only lacked a repository. To a command, that is a warning."""


def fail_unless_clean(step: Step, registry: Registry, backfill: BackfillOptions) -> None:
    """Raise with every cause."""
    db, run_id = step.db, step.origin.dagster_run_id
    failed = [entry for entry in read_log(db, dagster_run_id=run_id)[::-1] if entry.problem]
    named, catalogue = registry.chosen(backfill.sources) if backfill.sources else [], load_catalogue(db)
    problems = [
        *map(problem_of, failed),
        *(error for error in reading_errors(db, run_id) if all(error != each.problem for each in failed)),
        *(not_in_catalogue(source) for source in named if not catalogue.get(source.slug)),
    ]
    if causes := problems + reading_errors(db, run_id, [REPOSITORIES])[:1]:
        raise dg.Failure(" ".join(causes), metadata={EVERY_SOURCE_RAN: not problems})

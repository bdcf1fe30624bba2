"""Tells previews from applications in the list of runs, and keeps a remembered `apply` from doing harm."""

import hashlib
from collections.abc import Callable, Iterable, Mapping

import dagster as dg

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.orchestration import markdown
from achievements_pipeline.orchestration.step import Step
from achievements_pipeline.rules.ranks import Change

MODE_TAG, _FORESAW_TAG = "achievements/mode", "achievements/foresaw"
_MOST_SHOWN = 500


def _digest(outcome: object) -> str:
    return hashlib.sha256(repr(outcome).encode()).hexdigest()[:12]


def tag_run(step: Step, mode: str, foreseen: object = None) -> None:
    """Say on the run what it was: a preview, with what it foresaw, or applied, or refused."""
    tags = {MODE_TAG: mode} | ({} if foreseen is None else {_FORESAW_TAG: _digest(foreseen)})
    step.context.instance.add_run_tags(step.context.run.run_id, tags)


def require_preview(step: Step, preview_job: str, foresee: Callable[[], object]) -> None:
    """The Launchpad keeps `apply: true`. So from there, what follows an application needs its own preview."""
    instance, job = step.context.instance, step.context.run.job_name
    applied = instance.get_run_records(dg.RunsFilter(job_name=job, tags={MODE_TAG: "applied"}), limit=1)
    if step.origin.started_by == "ui" and applied:
        same = dg.RunsFilter(
            tags={_FORESAW_TAG: _digest(foresee())}, updated_after=applied[0].update_timestamp
        )
        if not instance.get_runs(same, limit=1):
            tag_run(step, "refused")
            raise PipelineError(
                f"Nothing was changed, because no one has previewed this; run {preview_job} with the same "
                "options, and then launch this again."
            )


def changes_table(
    changes: Iterable[tuple[str, Change]], members: Mapping[int, object]
) -> dg.MarkdownMetadataValue:
    """List changes of rank, each given with what it is a rank of."""
    rows = [(members.get(c.member_id, c.member_id), of, c.tier.rank) for of, c in changes]
    return markdown.table(("Member", "Achievement", "Rank"), rows[:_MOST_SHOWN])

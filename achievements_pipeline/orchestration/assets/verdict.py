"""Ends a sweep's run: writes the pages, and then fails with every cause, once all that could be done is."""

import dagster as dg

from achievements_pipeline.decisions.hidden import hiding_doubts
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.backfill import not_in_catalogue
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.orchestration.assets.backfill import problem_of
from achievements_pipeline.orchestration.options import BackfillOptions
from achievements_pipeline.orchestration.step import Step
from achievements_pipeline.pages.gate import UnfitError
from achievements_pipeline.pages.site import write_site
from achievements_pipeline.readers.upstreams import REPOSITORIES, reading_errors
from achievements_pipeline.rules.trends import Trends

Metadata = dict[str, str | int | float]


def write_pages(step: Step) -> tuple[Metadata, str]:
    """Rewrite the pages, if the settings name a folder. Return the metadata, and why the run must fail.

    A sweep that is still to come will write them itself, and one that has failed says so itself.
    """
    if step.settings.report_dir is None:
        return {}, ""
    try:
        site = write_site(step.db, step.settings.report_dir, step.settings)
    except PipelineError as error:
        if isinstance(error, UnfitError) and error.only_lacks_a_sweep:
            step.warn(str(error))
            return {}, ""
        return {}, str(error)
    step.hand_over(site)
    return {"front_page": str(site.front_page), "members_listed": site.members, **_plotted(site.trends)}, ""


def _plotted(trends: Trends) -> Metadata:
    """Dagster plots numbers from run to run, so each figure has one key, whatever the year."""
    if not trends.years:
        return {}
    latest, judged = trends.years[-1], [each for each in trends.years if each.stayed is not None and each.new]
    found: Metadata = {
        "people_active": latest.active,
        "people_new": latest.new,
        "absence_factor": latest.absence_factor,
    }
    if judged:
        found["percent_stayed"] = round(100 * (judged[-1].stayed or 0) / judged[-1].new, 1)
    return found


def end_run(step: Step, registry: Registry, backfill: BackfillOptions, *, with_pages: bool) -> None:
    """Do both, for a run that has no step for the pages."""
    fail_unless_clean(step, registry, backfill, write_pages(step)[1] if with_pages else "")


def fail_unless_clean(step: Step, registry: Registry, backfill: BackfillOptions, refusal: str) -> None:
    """Raise with every cause. `refusal` says why no pages were written."""
    db, run_id = step.db, step.origin.dagster_run_id
    failed = [entry for entry in read_log(db, dagster_run_id=run_id)[::-1] if entry.problem]
    named, catalogue = registry.chosen(backfill.sources) if backfill.sources else [], load_catalogue(db)
    causes = [
        *map(problem_of, failed),
        *(error for error in reading_errors(db, run_id) if all(error != each.problem for each in failed)),
        *(not_in_catalogue(source) for source in named if not catalogue.get(source.slug)),
        *reading_errors(db, run_id, [REPOSITORIES])[-1:],
        *(doubt for doubt in hiding_doubts(db, step.settings) if doubt not in refusal),
        *filter(None, [refusal]),
    ]
    if causes:
        raise dg.Failure(" ".join(causes))

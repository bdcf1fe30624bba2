"""The asset that refreshes the static pages. It exists only where the settings name a folder for them."""

from collections.abc import Iterator

import dagster as dg

from achievements_pipeline.orchestration.assets.verdict import fail_unless_clean
from achievements_pipeline.orchestration.options import BackfillOptions
from achievements_pipeline.orchestration.step import FINAL_ASSET, REPORT_ASSET, Pipeline, Step, steps_of
from achievements_pipeline.report.site import write_site


def refresh_pages(step: Step) -> dict[str, str | int | float]:
    """Rewrite the pages, if the settings name a folder, and return the metadata."""
    if step.settings.report_dir is None:
        return {}
    site = write_site(step.db, step.settings.report_dir, step.settings)
    step.hand_over(site)
    return {"front_page": str(site.front_page), "members_listed": site.members}


@dg.asset(name=REPORT_ASSET, deps=[FINAL_ASSET], group_name="badges", kinds={"html"})
def hall_of_fame(
    context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline], backfill: BackfillOptions
) -> Iterator[dg.MaterializeResult[None]]:
    """A static site with a page for each badge, and a page and a card for each member."""
    ends_a_sweep = FINAL_ASSET in steps_of(context)
    with pipeline.step(context, writable=ends_a_sweep) as step:
        yield dg.MaterializeResult(metadata=refresh_pages(step) | {"seconds": step.seconds})
        if ends_a_sweep:
            fail_unless_clean(step, pipeline.registry, backfill)

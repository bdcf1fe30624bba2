"""The asset that refreshes the static pages. It exists only where the settings name a folder for them."""

import dagster as dg

from achievements_pipeline.orchestration.assets.backfill import FINAL_ASSET
from achievements_pipeline.orchestration.step import Pipeline, Step
from achievements_pipeline.report.site import write_site

REPORT_ASSET = "hall_of_fame"


def refresh_pages(step: Step) -> dict[str, str | int | float]:
    """Rewrite the pages, if the settings name a folder, and return the metadata."""
    if step.settings.report_dir is None:
        return {}
    site = write_site(step.db, step.settings.report_dir, step.settings)
    step.hand_over(site)
    return {"front_page": str(site.front_page), "members_listed": site.members}


@dg.asset(name=REPORT_ASSET, deps=[FINAL_ASSET], group_name="badges", kinds={"html"})
def hall_of_fame(
    context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline]
) -> dg.MaterializeResult[None]:
    """A static site with a page for each badge, and a page and a card for each member."""
    with pipeline.step(context, writable=False) as step:
        return dg.MaterializeResult(metadata=refresh_pages(step) | {"seconds": step.seconds})

"""`achievements backfill`."""

from collections import Counter
from collections.abc import Sequence

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import print_table, say, warn
from achievements_pipeline.cli.running import print_sweep, run_sweep
from achievements_pipeline.cli.session import by_option, current_settings, database, source_option
from achievements_pipeline.engine.badges.pending import count_pending
from achievements_pipeline.engine.grants.backfill import not_in_catalogue, preview_backfill
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.failures import describe_failure
from achievements_pipeline.text import counted


@click.command()
@source_option
@click.option(
    "--batch-size", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Grants written in one transaction."
)
@click.option(
    "--async", "run_async", is_flag=True, help="Write the grants, and leave their badges to a sensor."
)
@click.option("--dry-run", is_flag=True, help="Show what would be added, and write nothing.")
@click.option(
    "--automated", is_flag=True, help="Log the run as the pipeline's and not a person's, as cron should."
)
@by_option
def backfill(
    sources: tuple[str, ...],
    batch_size: int | None,
    run_async: bool,
    dry_run: bool,
    automated: bool,
    actor: str,
) -> None:
    """Add the grants that the sources support and the database lacks, and award their badges."""
    settings = current_settings()
    if dry_run:
        chosen = Registry.of(settings).chosen(sources)
        with database(settings) as db:
            _preview(db, chosen, were_named=bool(sources))
        return
    how = {"batch_size": batch_size, "run_async": run_async, "automated": automated}
    run = run_sweep(api.backfill, settings, sources=sources, actor=actor, **how)
    print_sweep(run)
    if run_async:
        with database(settings) as db:
            waiting = counted(count_pending(db), "pair")
        say(f"{waiting} left pending; the sensor award_waiting_pairs runs award_pending_badges for them.")
        if not run.is_daemon_running:
            warn("No Dagster daemon is running; start `achievements ui`, or run a backfill without --async.")
    run.raise_if_failed()


def _preview(db: Database, sources: Sequence[Source], *, were_named: bool) -> None:
    counts: dict[str, tuple[int, ...]] = {}
    problems: list[str] = []
    for source in sources:
        try:
            with db.snapshot():
                preview = preview_backfill(db, source)
        except Exception as error:  # a failing source does not cost the others
            problems.append(f"{source.slug} would fail: {describe_failure(error)}.")
            continue
        if preview is None:
            (problems.append if were_named else warn)(not_in_catalogue(source))
            continue
        ranks = Counter(gain.tier.rank for gain in preview.gains)
        by_rank = (ranks[rank] for rank in RANKS)
        counts[source.slug] = (preview.added, preview.members_changed, len(preview.gains), *by_rank)
        if preview.refusal:
            problems.append(f"{source.slug} would be refused: {preview.refusal}")
        if preview.manual_grants:
            warn(
                f"{source.slug} already has {counted(preview.manual_grants, 'manual grant')}, which would "
                "count as well; to go on granting it by hand, add it to the setting skip_sources."
            )
    if counts:
        grants, _, *awards = map(sum, zip(*counts.values(), strict=True))
        rows = [*((slug, *row) for slug, row in counts.items()), ("total", grants, None, *awards)]
        print_table(("Source", "New grants", "Members", "New ranks", *RANKS), rows)
    say("This was a dry run: nothing was written.")
    if problems:
        raise PipelineError(" ".join(problems))

"""`achievements tiers`."""

import re

import click

from achievements_pipeline.cli.changes import print_changes
from achievements_pipeline.cli.decisions import deciding
from achievements_pipeline.cli.output import print_json, print_table, say, warn
from achievements_pipeline.cli.session import by_option, current_settings, database, json_option
from achievements_pipeline.decisions.badges.reset import preview_reset
from achievements_pipeline.engine.badges.tiers import preview_tiers, set_tiers
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.declarations import unfollowed
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.ladders import ladders
from achievements_pipeline.queries.shown import listed
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.text import first_few


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def tiers(ctx: click.Context, as_json: bool) -> None:
    """Show each badge's ladder, with the number of members who hold each rank."""
    if ctx.invoked_subcommand:
        return
    programme = programme_of(current_settings())
    with database() as db:
        found = ladders(db, listed(db, programme))
        if behind := [each.slug for each in unfollowed(db, programme)]:
            warn(f"The settings have changed {first_few(behind)}; the next release or backfill follows them.")
    if as_json:
        print_json(found)
    else:
        rows = ((ladder.badge, r.rank, r.threshold, r.holders) for ladder in found for r in ladder.rungs)
        print_table(("Badge", "Rank", "Needs", "Holders"), rows)


def _thresholds(assignments: tuple[str, ...]) -> dict[str, int]:
    thresholds = {}
    for assignment in assignments:
        found = re.fullmatch(rf"({'|'.join(RANKS)})=(\d{{1,12}})", assignment.lower().rstrip(","))
        if not found or found[1] in thresholds:
            raise UsageError(
                f'Cannot use "{assignment}"; name each rank once, as in silver=12, from {", ".join(RANKS)}.'
            )
        thresholds[found[1]] = int(found[2])
    return thresholds


@tiers.command("set")
@click.argument("badge")
@click.argument("assignments", metavar="RANK=N...", nargs=-1, required=True)
@click.option("--apply", is_flag=True, help="Make the change. Without this, nothing is written.")
@by_option
def set_thresholds(badge: str, assignments: tuple[str, ...], apply: bool, actor: str) -> None:
    """Change a badge's thresholds. Nobody loses a rank that they met under the old ones."""
    thresholds = _thresholds(assignments)
    programme = programme_of(current_settings())
    with deciding(actor, writes=apply) as decider:
        db = decider.db
        which = load_catalogue(db).badge(badge)
        declaration = programme.declared.get(which[0].slug)
        if declaration and "ranks" in declaration.given and db.host.manages_catalogue:
            raise UsageError(
                f"The ladder of {declaration.slug} is declared in {programme.file or 'the settings'}; "
                "change its ranks there."
            )
        change = (
            set_tiers(db, *which, thresholds, Origin(actor=actor))
            if apply
            else preview_tiers(db, *which, thresholds)
        )
        for rank, (old, new) in change.thresholds.items():
            needs = "now needs" if apply else "would need"
            say(f"{rank.title()} {needs} {new:,}, instead of {'having no tier' if old is None else old}.")
        if not change.thresholds:
            say("The thresholds are these already.")
        print_changes(db, change.gains, preview=not apply)
    if not apply:
        say("This was a preview: nothing was written. Pass --apply to make the change.")


@tiers.command()
@click.argument("badge")
@click.option("--apply", is_flag=True, help="Make the changes. Without this, nothing is written.")
@by_option
def reset(badge: str, apply: bool, actor: str) -> None:
    """Judge everyone by BADGE's ladder of today alone, and take away the ranks that only an old one gave.

    What a person revoked stays revoked.
    """
    with deciding(actor, writes=apply) as decider:
        db = decider.db
        which = load_catalogue(db).badge(badge)
        changes = decider.reset(*which) if apply else preview_reset(db, *which)
        print_changes(db, changes, preview=not apply)
    if not apply:
        say("This was a preview: nothing was written. Pass --apply to make these changes.")

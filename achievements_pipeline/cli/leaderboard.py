"""`achievements leaderboard`."""

import click

from achievements_pipeline.cli.output import print_json, print_table, say
from achievements_pipeline.cli.session import database, json_option
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.leaderboard import leaderboards


@click.command()
@click.option("--achievement", metavar="SLUG", help="Only this achievement.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="Members for each badge.",
)
@json_option
def leaderboard(achievement: str | None, limit: int, as_json: bool) -> None:
    """List the members with the most valid grants for each badge, except hidden and inactive ones."""
    with database() as db:
        catalogue = load_catalogue(db)
        boards = leaderboards(
            db, [catalogue.achievement(achievement)] if achievement else catalogue.achievements, limit
        )
    if as_json:
        print_json(boards)
        return
    for board in boards:
        say(f"{board.badge} ({board.achievement}){'' if board.leaders else ': no one yet'}", bold=True)
        if board.leaders:
            rows = ((row.place, row.name, str(row.member_id), row.count, row.rank) for row in board.leaders)
            print_table(("#", "Member", "Id", "Grants", "Rank"), rows, indent=2)
        say()

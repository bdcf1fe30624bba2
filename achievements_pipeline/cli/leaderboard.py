"""`achievements leaderboard`."""

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import print_json, print_table, say
from achievements_pipeline.cli.session import current_settings, json_option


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
    boards = api.leaderboard(current_settings(), achievement=achievement, limit=limit)
    if as_json:
        print_json(boards)
        return
    for board in boards:
        say(f"{board.badge} ({board.achievement}){'' if board.leaders else ': no one yet'}", bold=True)
        if board.leaders:
            rows = ((row.place, row.name, str(row.member_id), row.count, row.rank) for row in board.leaders)
            print_table(("#", "Member", "Id", "Grants", "Rank"), rows, indent=2)
        say()

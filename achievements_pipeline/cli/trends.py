"""`achievements trends`."""

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import print_json, print_table, say
from achievements_pipeline.cli.session import current_settings, json_option


@click.command()
@json_option
def trends(as_json: bool) -> None:
    """Count, year by year, the people who were active, were new and stayed, and the absence factor."""
    found = api.trends(current_settings())
    if as_json:
        print_json(found)
        return
    rows = (
        (
            f"{each.year}{' so far' * (not each.is_over)}",
            *(each.active, each.new, "too soon" if each.stayed is None else each.stayed, each.absence_factor),
        )
        for each in found.years
    )
    print_table(("Year", "Active", "New", "Stayed", "Absence factor"), rows)
    say("A newcomer stayed if they contributed again 30 to 365 days after their first time.")
    say("The absence factor is the fewest people who made half of the year's contributions.")

"""`achievements roles`."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import datetime

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import print_json, print_table, say
from achievements_pipeline.cli.session import DAY, current_settings, json_option
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.roles import Candidate, RoleList
from achievements_pipeline.text import printable


@click.command()
@click.argument("role", required=False)
@click.option("--on", type=DAY, metavar="YYYY-MM-DD", help="Count the work up to this day.  [default: today]")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@json_option
def roles(role: str | None, on: datetime | None, as_csv: bool, as_json: bool) -> None:
    """List who is qualified for each role, who is close, and which holders have lapsed. It grants nothing."""
    if as_csv and as_json:
        raise UsageError("Give only one of --csv and --json.")
    found = api.roles(current_settings(), role, on=on and on.date())
    if as_json:
        print_json(found)
    elif as_csv:
        click.echo(_as_csv(found), nl=False)
    else:
        for each in found:
            _print(each)


def _rows(found: RoleList) -> Iterator[tuple[str, Candidate]]:
    for standing in ("qualified", "close", "lapsed"):
        yield from ((standing, each) for each in getattr(found, standing))


def _print(found: RoleList) -> None:
    say(
        f"{found.role}: {found.takes}, {f'from {found.since}' if found.since else 'up'} to {found.on}",
        bold=True,
    )
    if rows := list(_rows(found)):
        lines = (
            (
                standing,
                each.name + " (hidden)" * each.is_hidden,
                str(each.id),
                *each.counts.values(),
                "yes" * each.is_holder,
            )
            for standing, each in rows
        )
        print_table(("Standing", "Member", "Id", *rows[0][1].counts, "Holder"), lines, indent=2)
    say(
        f"{len(found.qualified):,} qualified, {len(found.close):,} close, {len(found.lapsed):,} lapsed.",
        indent=2,
    )


def _cell(text: str) -> str:
    """A spreadsheet runs what starts with one of these signs, and may start a new cell at a semicolon."""
    text = printable(text).replace(";", ",")
    return (
        f"'{text}" if text.startswith(("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")) else text
    )


def _as_csv(found: Sequence[RoleList]) -> str:
    rows = [(own.role, *row) for own in found for row in _rows(own)]
    slugs, text = list(dict.fromkeys(slug for _, _, each in rows for slug in each.counts)), io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(["role", "standing", "id", "name", "holder", "hidden", *slugs])
    for role, standing, each in rows:
        marks = ("yes" if mark else "no" for mark in (each.is_holder, each.is_hidden))
        name = _cell(each.name)
        writer.writerow(
            [_cell(role), standing, each.id, name, *marks, *(each.counts.get(slug, "") for slug in slugs)]
        )
    return text.getvalue()

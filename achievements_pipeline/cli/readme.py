"""`achievements readme`."""

from pathlib import Path

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import say
from achievements_pipeline.cli.session import current_settings
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.pages.wall import wall_lines, with_wall
from achievements_pipeline.replacing import replace_file

MAX_FILE_BYTES = 5_000_000


@click.command()
@click.argument("file", default="README.md", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and exit with 1 if the wall is out of date.")
def readme(file: Path, check: bool) -> None:
    """Write a wall of contributors, with their badges, between two marker comments in FILE.

    The markers are <!-- ACHIEVEMENTS:START --> and <!-- ACHIEVEMENTS:END -->, or those of all-contributors.
    """
    if file.stat().st_size > MAX_FILE_BYTES:
        raise UsageError(f"{file} is over the limit of {MAX_FILE_BYTES:,} bytes; check its path.")
    settings, before = current_settings(), file.read_bytes().decode(errors="surrogateescape")
    with api.open_database(settings) as db:
        after = with_wall(before, wall_lines(db, settings), str(file))
    if after == before:
        say(f"The wall in {file} is up to date.")
        return
    if check:
        raise PipelineError(f"The wall in {file} is out of date; run `achievements readme`.")
    replace_file(file, after.encode(errors="surrogateescape"))
    say(f"Wrote the wall in {file}.")

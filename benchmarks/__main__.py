"""The benchmark's command line."""

import tempfile
from pathlib import Path

import click

from benchmarks import commands, engine

_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.option("--only", type=click.Choice(["engine", "commands"]), help="Run one half.")
@click.option(
    "--database", metavar="URL", help="A site's database to copy, instead of invented rows. It is only read."
)
@click.option("--larger", metavar="URL", help="The same database at --scale times the size.")
@click.option(
    "--scale", default=10, show_default=True, help="How much larger the second database is; 1 skips it."
)
@click.option("--repo", type=_PATH, help="A repository to release, instead of invented ones.")
@click.option("--config", type=_PATH, help="The settings for --repo.")
@click.option("--reviews", type=_PATH, help="The reviews for --repo.")
@click.option("--rounds", default=3, show_default=True, help="Runs of which the median is taken.")
def main(only, database, larger, scale, repo, config, reviews, rounds):
    """Measure the engine and the commands, and print each ratio beside its target."""
    with tempfile.TemporaryDirectory() as scratch:
        if only != "commands":
            engine.run(database, larger, scale, rounds, Path(scratch))
        if only != "engine":
            commands.run(repo, config, reviews, rounds, Path(scratch))


main()

"""Compares the release of each commit in a database with what `git rev-list RELEASE --not EARLIER…` says.

python -m benchmarks.releases ACHIEVEMENTS_TOML...
"""

import subprocess
from pathlib import Path

import click
import sqlalchemy as sa

from achievements_pipeline.settings import load_settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.releases import load_calendar
from achievements_pipeline.store.session import open_for


def git(location, *arguments, lines=()):
    done = subprocess.run(
        ["git", "-C", location, *arguments],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout


def pins_of(location, tag):
    """Ask git which commits a release holds: its own, and those of its submodules."""
    entries = (line.split() for line in git(location, "ls-tree", "-r", tag).splitlines())
    return [
        git(location, "rev-parse", f"{tag}^{{commit}}").strip(),
        *(e[2] for e in entries if e[1] == "commit"),
    ]


def by_rev_list(location, pins):
    """Yield each commit that a release holds, with the position of the first."""
    kinds = git(location, "cat-file", "--batch-check", lines=set().union(*pins)).splitlines()
    present, earlier = {line.split()[0] for line in kinds if line.split()[1] == "commit"}, []
    for position, own in enumerate(map(present.intersection, pins)):
        for sha in git(location, "rev-list", "--stdin", lines=[*own, *earlier]).split() if own else ():
            yield sha, position
        earlier += [f"^{sha}" for sha in own]


def earliest(placed):
    """A commit may be in several repositories."""
    return dict(sorted(placed, reverse=True))


def compare(db):
    """Return the numbers of releases and commits, and the commits on which the two differ."""
    rows = db.execute(sa.select(*t.repositories.c["id", "location"]))
    locations = {n: path if Path(path).exists() else f"{path}.git" for n, path in rows}
    versions = load_calendar(db).versions
    positions, row = {each.id: n for n, each in enumerate(versions)}, t.contributions.c
    stored = db.execute(
        sa.select(sa.func.coalesce(row.current_sha, row.key), row.version_id).where(row.kind == "commits")
    )
    ours = earliest((sha, positions.get(version_id, len(versions))) for sha, version_id in stored)
    pins = [pins_of(locations[each.repository_id], each.tag) for each in versions]
    theirs = earliest(each for location in locations.values() for each in by_rev_list(location, pins))
    return len(versions), len(ours), [sha for sha in ours if ours[sha] != theirs.get(sha, len(versions))]


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files):
    """Check the databases of these settings. Their repositories must be paths, and read already."""
    for file in files:
        with open_for(load_settings(file)) as db:
            releases, commits, wrong = compare(db)
        click.echo(f"{file}: {releases:,} releases, {commits:,} commits, {len(wrong):,} differ {wrong[:5]}")


if __name__ == "__main__":
    main()

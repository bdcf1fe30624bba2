"""Compares the release of each commit in a database with what `git rev-list RELEASE --not EARLIER…` says.

python -m benchmarks.releases ACHIEVEMENTS_TOML...
"""

import subprocess
from collections import defaultdict
from pathlib import Path

import click
import sqlalchemy as sa

from achievements_pipeline.settings import load_settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.opening import open_for
from achievements_pipeline.store.releases import load_calendar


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


def compare(db):
    """Return the numbers of releases and commits, and the commits on which the two differ."""
    rows = db.execute(sa.select(*t.repositories.c["id", "location"]))
    locations = {n: path if Path(path).exists() else f"{path}.git" for n, path in rows}
    versions = load_calendar(db).versions
    pins = [(each.id, pins_of(locations[each.repository_id], each.tag)) for each in versions]
    every_pin = {sha for _, shas in pins for sha in shas}
    stored = defaultdict(dict)
    row = t.captions.c
    sha_now = sa.func.coalesce(row.current_sha, row.key)
    for repository_id, sha, version_id in db.execute(sa.select(row.repository_id, sha_now, row.version_id)):
        stored[repository_id][sha] = version_id
    wrong = []
    for repository_id, ours in stored.items():
        location, theirs, earlier = locations[repository_id], {}, []
        kinds = git(location, "cat-file", "--batch-check", lines=every_pin).splitlines()
        present = {line.split()[0] for line in kinds if line.split()[1] == "commit"}
        for version_id, shas in pins:
            own = present.intersection(shas)
            theirs |= (
                dict.fromkeys(
                    git(location, "rev-list", "--stdin", lines=[*own, *earlier]).split(), version_id
                )
                if own
                else {}
            )
            earlier += [f"^{sha}" for sha in own]
        wrong += [sha for sha, version_id in ours.items() if theirs.get(sha, t.UNRELEASED) != version_id]
    return len(versions), sum(map(len, stored.values())), wrong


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

"""Scores the rules of who is who against a project's curated `.mailmap`.

python -m benchmarks.who_is_who REPOSITORY...

The rules are shown neither the mailmap nor the project's lists of people, which are often made from it.
"""

import subprocess
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from unittest import mock

import click
import sqlalchemy as sa

from achievements_pipeline.engine.grants.backfill import backfill_source
from achievements_pipeline.engine.invalidations import find_members
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.names import fold_name
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.people.suggestions import suggest_merges
from achievements_pipeline.pipeline import read_commits
from achievements_pipeline.readers.git import history
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.session import open_database

TOP, SPLIT_SHARE = 100, 0.05


@dataclass
class Score:
    """People are named as the key names them, and members as we do."""

    people: int
    members: int
    splits: dict[str, list[str]]
    """Those of the top who have over a twentieth of their commits under other members."""
    unsuggested: list[str]
    """Those of them whom the suggestions do not make whole."""
    fusions: dict[str, list[str]]
    """The members who hold most commits of two of the top."""
    other_fusions: dict[str, list[str]]
    """Those who hold any two people whose full names share no word."""
    confirmed: list[str]
    """The suggestions that touch the top, and that the key confirms."""
    unconfirmed: list[str]


def answer_key(repository):
    """Ask git itself who wrote each commit. In the key, a person is a name, unless that says "unknown"."""
    git = ["git", "-C", repository, "-c", "mailmap.blob=HEAD:.mailmap"]  # also where nothing is checked out
    log = [*git, "log", "--branches", "--remotes", "--tags", "--format=%H%x00%aN%x00%aE"]
    lines = subprocess.run(log, capture_output=True, check=True).stdout.decode(errors="replace").split("\n")
    return {sha: _person(name, email) for sha, name, email in (line.split("\0") for line in lines if line)}


def _person(name, email):
    if "@" in name:
        return name.lower()
    return email if "unknown" in fold_name(name).split() else fold_name(name) or email


def our_answer(repository, read):
    """Return each commit's author's member, the members' names, and the suggested pairs with reasons."""
    settings = Settings()
    if not read.exists():
        with (
            open_database(f"sqlite:///{read}") as db,
            mock.patch.object(history, "people_of", lambda *_: (Mailmap(), [])),
        ):
            read_commits(db, Inputs(settings, [repository]), lambda _: None)
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "copy.db")).write_bytes(read.read_bytes())
        with open_database(f"sqlite:///{copy}") as db:
            find_members(db, settings)
            backfill_source(db, Registry.of(settings).sources["code-commits"], Origin())
            authors = sa.select(t.commits.c.sha, t.signatures.c.user_id).join_from(t.commits, t.signatures)
            wrote = db.mapping(authors.where(~t.commits.c.is_coauthor, t.signatures.c.user_id.is_not(None)))
            pairs = {(each.keep.id, each.other.id): each.reason for each in suggest_merges(db, by_name=True)}
            return wrote, {n: member.name for n, member in load_members(db).items()}, pairs


def _reached(start, pairs):
    reached = {start}
    while more := {n for pair in pairs if reached & set(pair) for n in pair} - reached:
        reached |= more
    return reached


def _has_two_full_names(people):
    """A login, or a name that shares a word with another, is nearly always a spelling that the key lacks."""
    full = [set(person.split()) for person in people if " " in person]
    return any(one.isdisjoint(other) for one, other in combinations(full, 2))


def score(repository, read):
    key, (wrote, names, pairs) = answer_key(repository), our_answer(repository, read)
    members_of, people_in = defaultdict(Counter), defaultdict(set)
    for sha, member in wrote.items():
        members_of[key[sha]][member] += 1
        people_in[member].add(key[sha])
    top = [person for person, _ in Counter(key[sha] for sha in wrote).most_common(TOP)]
    main = {person: members_of[person].most_common(1)[0][0] for person in top}

    def is_split(person, whole):
        own = members_of[person]
        return sum(count for member, count in own.items() if member not in whole) > own.total() * SPLIT_SHARE

    splits = [person for person in top if is_split(person, {main[person]})]
    judged, fused = defaultdict(list), defaultdict(list)
    for (one, other), reason in pairs.items():
        if {one, other} & {*main.values()}:
            judged[bool(people_in[one] & people_in[other])].append(f"{names[one]} / {names[other]}: {reason}")
    for person, member in main.items():
        fused[member].append(person)
    return Score(
        people=len(members_of),
        members=len(people_in),
        splits={
            person: [f"{names[n]} ({count})" for n, count in members_of[person].most_common()]
            for person in splits
        },
        unsuggested=[person for person in splits if is_split(person, _reached(main[person], pairs))],
        fusions={names[member]: people for member, people in fused.items() if people[1:]},
        other_fusions={
            names[n]: sorted(people) for n, people in people_in.items() if _has_two_full_names(people)
        },
        confirmed=judged[True],
        unconfirmed=judged[False],
    )


@click.command()
@click.argument("repositories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--keep", type=click.Path(path_type=Path), help="A folder that keeps what was read for the next run."
)
@click.option(
    "--cases", is_flag=True, help="List the cases too. The key is incomplete, so they need reading."
)
def main(repositories, keep, cases):
    """Print each repository's figures."""
    with tempfile.TemporaryDirectory() as scratch:
        for repository in repositories:
            found = score(str(repository.resolve()), Path(keep or scratch, f"{repository.name}.db").resolve())
            click.echo(
                f"{repository.name}: {found.people:,} people in the key, {found.members:,} members. "
                f"In the top {TOP}: "
                f"{len(found.splits)} split ({len(found.unsuggested)} not suggested), "
                f"{len(found.fusions)} fused; "
                f"{len(found.confirmed)} suggestions confirmed, {len(found.unconfirmed)} not. "
                f"Anywhere: {len(found.other_fusions)} with two full names."
            )
            lines = [
                *(
                    f"split{', not suggested' * (who in found.unsuggested)}: {' / '.join(own)}"
                    for who, own in found.splits.items()
                ),
                *(f"fused: {' / '.join(people)}" for people in found.fusions.values()),
                *(f"two full names: {' / '.join(people)}" for people in found.other_fusions.values()),
                *(f"not confirmed: {pair}" for pair in found.unconfirmed),
            ]
            for line in lines if cases else ():
                click.echo(f"  {line}")


if __name__ == "__main__":
    main()

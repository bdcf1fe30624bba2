"""Scores the rules of who is who against a project's curated `.mailmap`, which they are not shown.

python -m benchmarks.who_is_who REPOSITORY...
"""

import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from unittest import mock

import click
import sqlalchemy as sa

from achievements_pipeline.boost.catalogue import BOOST
from achievements_pipeline.engine.grants.backfill import backfill_source
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.preview import scratch_database
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.names import fold_name
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.people.suggestions import suggest_merges
from achievements_pipeline.pipeline import read_all
from achievements_pipeline.readers.git import history
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t

TOP = 100


@dataclass
class Score:
    """People are named as the key names them, and members as we do."""

    people: int
    members: int
    splits: dict[str, list[str]]
    top_splits: list[str]
    unsuggested: list[str]
    """The split people whom the suggestions do not make whole."""
    fusions: dict[str, list[str]]
    """The members who hold several of the key's people."""
    confirmed: list[str]
    """The suggestions that touch the top, and that the key confirms."""
    unconfirmed: list[str]


def answer_key(repository):
    """Ask git itself who wrote each commit. In the key, a person is a name."""
    log = ["git", "-C", repository, "log", "--branches", "--tags", "--format=%H%x00%aN%x00%aE"]
    lines = subprocess.run(log, capture_output=True, check=True).stdout.decode(errors="replace").split("\n")
    return {
        sha: name.lower() if "@" in name else fold_name(name) or email
        for sha, name, email in (line.split("\0") for line in lines if line)
    }


def our_answer(repository):
    """Return each commit's author's member, the members' names, and the suggested pairs."""
    settings = Settings()
    with scratch_database(BOOST) as db, mock.patch.object(history, "mailmap_of", lambda *_: Mailmap()):
        read_all(db, Inputs(settings, [repository]), lambda _: None)
        backfill_source(db, Registry.of(settings).sources["code-commits"], Origin())
        authors = sa.select(t.commits.c.sha, t.signatures.c.user_id).select_from(t.commits.join(t.signatures))
        wrote = db.mapping(authors.where(~t.commits.c.is_coauthor, t.signatures.c.user_id.is_not(None)))
        pairs = [(each.keep.id, each.other.id) for each in suggest_merges(db, by_name=True)]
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


def score(repository):
    key, (wrote, names, pairs) = answer_key(repository), our_answer(repository)
    members_of, people_in = defaultdict(set), defaultdict(set)
    for sha, member in wrote.items():
        members_of[key[sha]].add(member)
        people_in[member].add(key[sha])
    top = [person for person, _ in Counter(key[sha] for sha in wrote).most_common(TOP)]
    of_top = set().union(*(members_of[person] for person in top))
    splits = {person: members for person, members in members_of.items() if len(members) > 1}
    judged = defaultdict(list)
    for one, other in (pair for pair in pairs if of_top & set(pair)):
        judged[bool(people_in[one] & people_in[other])].append(f"{names[one]} / {names[other]}")
    return Score(
        people=len(members_of),
        members=len(set(wrote.values())),
        splits={person: sorted(names[n] for n in members) for person, members in splits.items()},
        top_splits=[person for person in top if person in splits],
        unsuggested=[person for person, own in splits.items() if own - _reached(min(own), pairs)],
        fusions={names[member]: sorted(people) for member, people in people_in.items() if len(people) > 1},
        confirmed=judged[True],
        unconfirmed=judged[False],
    )


@click.command()
@click.argument("repositories", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--every", is_flag=True, help="List the spellings that the key lacks, too.")
def main(repositories, every):
    """Print each repository's figures, and then the cases, because the key is incomplete."""
    for repository in repositories:
        found = score(str(repository.resolve()))
        missed = set(found.unsuggested)
        click.secho(
            f"{repository.name}: {found.people:,} authors in the key, {found.members:,} members", bold=True
        )
        click.echo(
            f"Split people: {len(found.splits)}, of whom {len(found.splits) - len(missed)} are suggested"
        )
        click.echo(
            f"In the top {TOP}: {len(found.top_splits)}, of whom {len(set(found.top_splits) - missed)} are"
        )
        for person, members in found.splits.items():
            marks = " (top)" * (person in found.top_splits) + " (not suggested)" * (person in missed)
            click.echo(f"  {' / '.join(members)}{marks}")
        grave = {member: people for member, people in found.fusions.items() if _has_two_full_names(people)}
        click.echo(
            f"Fusions: {len(grave)}, and {len(found.fusions) - len(grave)} of spellings that the key lacks"
        )
        for member, people in (found.fusions if every else grave).items():
            click.echo(f"  {member}: {' / '.join(people)}")
        click.echo(
            f"Suggestions for the top {TOP}: {len(found.confirmed)} confirmed, {len(found.unconfirmed)} not"
        )
        for pair in found.unconfirmed:
            click.echo(f"  {pair}")


if __name__ == "__main__":
    main()

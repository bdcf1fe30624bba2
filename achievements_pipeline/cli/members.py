"""`achievements members`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from achievements_pipeline.cli.changes import print_changes
from achievements_pipeline.cli.deciding import deciding
from achievements_pipeline.cli.output import print_json, print_table, say
from achievements_pipeline.cli.session import by_option, current_settings, database, json_option
from achievements_pipeline.engine.directory import Directory
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.membership import merge as merging
from achievements_pipeline.membership import privacy
from achievements_pipeline.membership import split as splitting
from achievements_pipeline.membership.guard import require_standalone
from achievements_pipeline.membership.suggest import suggest_merges
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import counted


@click.group()
def members() -> None:
    """Say who is who. On the site's database, the site's admin does this instead."""


@contextmanager
def _standalone(*, writable: bool = True) -> Iterator[Database]:
    with database() as db:
        require_standalone(db)
    with deciding(is_urgent=True) if writable else database() as db:
        yield db


@members.command()
@click.option("--merge-certain", is_flag=True, help="Merge every pair that is marked certain.")
@json_option
@by_option
def suggest(merge_certain: bool, as_json: bool, actor: str) -> None:
    """List members who may be one person, with the reason."""
    by_name = current_settings().join_by_name
    with _standalone(writable=merge_certain) as db:
        found = (
            merging.merge_certain(db, Origin(actor=actor), by_name=by_name)
            if merge_certain
            else suggest_merges(db, by_name=by_name)
        )
    if as_json:
        print_json(found)
        return
    if found:
        rows = ((s.keep, s.other, "certain" if s.is_certain else "possible", s.reason) for s in found)
        print_table(("Keep", "Other", "Match", "Reason"), rows)
    if merge_certain:
        say(f"Merged {counted(len(found), 'pair')}.")
    else:
        say(f"{counted(len(found), 'suggestion')}, {sum(s.is_certain for s in found):,} certain.")
        if found:
            say("Merge one with `achievements members merge KEEP OTHER`, or pass --merge-certain.")


@members.command()
@click.argument("keep")
@click.argument("other")
@by_option
def merge(keep: str, other: str, actor: str) -> None:
    """Move the identities, grants and ranks of OTHER to KEEP, and recalculate."""
    with _standalone() as db:
        kept, merged = map(Directory(db).find, (keep, other))
        changes = merging.merge(db, kept, merged, Origin(actor=actor))
        say(f"Merged {merged} into {kept}.")
        print_changes(db, changes)


@members.command()
@click.argument("member")
@click.argument("identity")
@by_option
def split(member: str, identity: str, actor: str) -> None:
    """Make a new member of one of MEMBER's identities, with its grants. Later imports respect this.

    IDENTITY is an address, a name, or "Name <address>".
    """
    registry = Registry.of(current_settings())
    with _standalone() as db:
        done = splitting.split(db, Directory(db).find(member), identity, Origin(actor=actor), registry)
        say(f"Made {done.member}, who takes {counted(done.grants_moved, 'grant')}.")
        print_changes(db, done.changes)


@members.command()
@click.argument("member")
@click.option("--undo", is_flag=True, help="Show the member again.")
@by_option
def hide(member: str, undo: bool, actor: str) -> None:
    """Keep MEMBER off the pages and leaderboards. They go on earning."""
    with _standalone() as db:
        found = Directory(db).find(member)
        privacy.set_hidden(db, found, Origin(actor=actor), hidden=not undo)
        say(f"{found} is {'shown again' if undo else 'hidden'}.")


@members.command()
@click.argument("member")
@click.option("--apply", is_flag=True, help="Erase them. Without this, nothing is written.")
@by_option
def erase(member: str, apply: bool, actor: str) -> None:
    """Remove MEMBER's names, addresses, grants and badges for good. No import brings them back."""
    with _standalone(writable=apply) as db:
        found = Directory(db).find(member)
        holdings = privacy.holdings(db, found)
        if apply:
            privacy.erase(db, found, current_settings(), Origin(actor=actor))
    held = f"{counted(holdings.grants, 'grant')}, {counted(holdings.ranks, 'rank')}"
    say(f"{'Erased' if apply else 'This would erase'} {found}, with {held} and these identities:")
    for identity in holdings.identities:
        say(identity, indent=2)
    if not apply:
        say("This was a preview: nothing was written. Pass --apply to erase them, which cannot be undone.")

"""`achievements explain`: the engine's facts, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import moment, print_json, print_table, say
from achievements_pipeline.cli.session import current_settings, database, json_option
from achievements_pipeline.engine.journal.read_events import Event
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.queries import explain as facts
from achievements_pipeline.rules.ranks import Kind
from achievements_pipeline.text import counted

_MOST_LISTED = 5


@click.command()
@click.argument("member")
@click.option("--achievement", metavar="SLUG", help="Only this achievement, with its work, dates and titles.")
@json_option
def explain(member: str, achievement: str | None, as_json: bool) -> None:
    """Say why MEMBER has, or does not have, each badge. MEMBER is an id, an address or a name."""
    settings = current_settings()
    registry = Registry.of(settings)
    found = api.explain(settings, member, achievement=achievement)
    if as_json:
        print_json(found)
        return

    say(f"{found.member} {found.member.email}", bold=True)
    if not found.member.is_active:
        say(
            "This account is inactive, so it earns nothing new, and a reconcile removes its automatic grants."
        )
    if found.member.is_hidden:
        say("Their badges are hidden: they keep and earn them, but no public page shows them.")
    if found.has_no_identity:
        say("The bot list or a mailmap has taken all of their identities, so no page shows them.")
    for decision in found.decisions:
        say(f"{moment(decision.at)}: {decision.note}, by {decision.actor or 'a person'}.")
    for badge in found.badges:
        say()
        say(_headline(badge, is_declared=badge.achievement in registry.programme.declared), bold=True)
        for line in (*_ranks(badge), *_grants(badge), *_history(badge.history)):
            say(line, indent=2)
    for role in found.roles:
        say()
        say(f"The role {role.role}: {'not yet' if role.standing == 'short' else role.standing}", bold=True)
        has = ", ".join(f"{count:,} of {slug}" for slug, count in role.counts.items())
        say(
            f"It takes {role.takes}{f' since {role.since}' if role.since else ''}. They have {has}.", indent=2
        )
    if found.lookalikes:
        with database(settings) as db:
            can_merge = db.host.manages_people
        say()
        say("These look-alike identities may hold some of their work:", bold=True)
        for alike in found.lookalikes[: 2 * _MOST_LISTED]:
            whose = f"earns for member {alike.member_id}" if alike.member_id else "earns for no one"
            say(
                f"{alike.identity}: {counted(alike.commits, 'commit')}, {whose}; same {alike.shares}.",
                indent=2,
            )
        cure = (
            f"run `achievements members merge {found.member.id} OTHER`"
            if can_merge
            else "link it in the site's admin"
        )
        say(f"If one is theirs, {cure}.", indent=2)
    if found.evidence:
        say()
        rows = (
            (
                g.id and str(g.id),
                g.date,
                g.status,
                g.key or "(manual)" * g.is_manual,
                g.actor,
                _note(g),
                g.title,
            )
            for g in found.evidence
        )
        print_table(("Grant", "Date", "Status", "Evidence", "By", "Note", "Title"), rows)


def _note(grant: facts.GrantLine) -> str:
    return f"a copy: the same work as {grant.copy_of}" if grant.copy_of else grant.note


def _headline(badge: facts.BadgeExplanation, *, is_declared: bool) -> str:
    grants = counted(badge.count, "valid grant") + (f", {badge.manual:,} by hand" if badge.manual else "")
    if badge.badge is None:
        return f"{badge.achievement}: {grants}; it feeds no badge"
    name = badge.name if is_declared else badge.badge
    return f"{name} ({badge.achievement}): {badge.rank or 'no rank'}, with {grants}"


def _ranks(badge: facts.BadgeExplanation) -> Iterator[str]:
    for held in badge.ranks:
        kept = " under a threshold that has since changed, so it stays" if held.is_retired else ""
        at = counted(held.threshold, "grant")
        yield f"{held.rank.title()} was earned on {held.earned_on}, at {at}{kept}."
    for rank in badge.revoked_ranks:
        yield f"{rank.title()} was revoked by a person, " + (
            "but was awarded again on another tier; `achievements recalculate` takes it away."
            if any(held.rank == rank for held in badge.ranks)
            else "so only `achievements reinstate` brings it back."
        )
    if badge.next_rank and badge.missing:
        yield f"{badge.next_rank.title()} needs {badge.next_threshold:,}: {badge.missing:,} more to go."
    elif badge.next_rank:
        cure = (
            "the next backfill or the sensor awards it"
            if badge.is_pending
            else "`achievements recalculate` awards it"
        )
        yield f"{badge.next_rank.title()} is met but not awarded yet; {cure}."
    for held in badge.ranks:
        if held.threshold > badge.count and not held.is_retired:
            yield f"{held.rank.title()} is no longer met; `achievements recalculate` would revoke it."


def _grants(badge: facts.BadgeExplanation) -> Iterator[str]:
    if badge.waiting:
        when = (
            "the next backfill"
            if badge.is_swept
            else "a backfill that names this source, which skip_sources leaves out"
        )
        yield f"Waiting for {when}: {counted(badge.waiting, 'piece')} of evidence."
    if others := badge.stale - badge.copies:
        yield f"Without evidence, and counted until a reconcile: {counted(others, 'grant')}."
    if badge.copies:
        yield (
            "For a copy of work that counts once, such as a cherry-pick or a second tag, and counted until a "
            f"reconcile: {counted(badge.copies, 'grant')}."
        )
    if badge.unsupported:
        yield f"Unsupported by today's rule or file, and not counted: {counted(badge.unsupported, 'grant')}."
    if badge.invalidated:
        yield f"Invalidated, and not counted: {counted(len(badge.invalidated), 'grant')}."
    for grant in badge.invalidated[:_MOST_LISTED]:
        yield f"- grant {grant.id} ({grant.key or 'manual'}), by {grant.actor or 'someone'}: {grant.note}"


def _history(events: Sequence[Event]) -> Iterator[str]:
    """Tell of every event but a plain award, with the ranks that went together on one line."""
    told = (event for event in events if event.kind != Kind.AWARDED)
    for _, together in groupby(told, key=lambda event: (event.at, event.kind)):
        group = list(together)
        first = group[0]
        ranks = " and ".join(f"{event.rank} (needs {event.threshold:,})" for event in group)
        verb = {Kind.LOST: "lost", Kind.RETURNED: "regained"}.get(Kind(first.kind), first.kind)
        count = "" if first.count is None else f" at a count of {first.count:,}"
        yield f"{moment(first.at)}: {verb} {ranks}{count}, {_cause(first)}."


def _cause(event: Event) -> str:
    if run := event.run:
        by = f"{run.actor} from the {run.started_by}" if run.actor else f"the {run.started_by}"
        return f"in run {run.id}, a {run.mode} of {run.source} started by {by}"
    if event.kind in (Kind.REVOKED, Kind.REINSTATED):
        return f"by {event.actor or 'a person'}: {event.note.rstrip('.')}"
    by = event.actor or (event.dagster_run_id and f"Dagster run {event.dagster_run_id}")
    return f"after {event.note.rstrip('.') or 'a recalculation'}" + (f" (by {by})" if by else "")

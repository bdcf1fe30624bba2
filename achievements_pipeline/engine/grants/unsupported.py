"""Stops counting the grants that an edit to a rule or a file has left unsupported. It removes none.

Such a grant counts again once it is supported again. Ranks that are held stay, until a person recalculates.
"""

from collections import Counter
from collections.abc import Collection

import sqlalchemy as sa

from achievements_pipeline.engine.badges.pending import mark_pending
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.sources.sweeps import last_sweep, sweep_due
from achievements_pipeline.rules.declared.kinds import READERS
from achievements_pipeline.settings import FILE_SETTINGS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Select

_READ_WHOLE = {*FILE_SETTINGS, *(name for name, kind in READERS.items() if kind.is_edited)}
"""The upstreams that are files which people edit."""


def is_edited(comparison: Comparison) -> bool:
    """Tell whether a stale grant may be due to an edit. On the site, its own engine's rules hold."""
    db, source = comparison.db, comparison.source
    return db.host.reads_inputs and (
        not _READ_WHOLE.isdisjoint(source.reads[:1])
        or last_sweep(db, source.slug).rule != sweep_due(db, source).rule
    )


def _no_longer_supported(comparison: Comparison, members: Collection[int] | None = None) -> Select:
    """A commit that has left the history is no edit of anyone's, and its grant goes on counting."""
    grant, stale = t.grants.c, comparison.stale(members).subquery()
    former = sa.select(t.former_commits.c.sha)
    vanished = former.except_(sa.select(t.commits.c.sha).where(t.commits.c.sha.in_(former)))
    return sa.select(grant.user_id.label("member_id"), grant.id).where(
        grant.id.in_(sa.select(stale.c.grant_id)), grant.is_valid, grant.dedup_info.not_in(vanished)
    )


def _supported_again(comparison: Comparison) -> Select | None:
    db, grant = comparison.db, t.grants.c
    own = (comparison.automatic_grants(), t.is_unsupported)
    if not db.host.reads_inputs or not db.count(t.grants, *own):
        return None
    work = comparison.evidence()
    found = sa.select(grant.user_id.label("member_id"), grant.id).distinct()
    return found.select_from(work.join(t.grants, comparison.is_grant_for(work))).where(*own)


def set_aside(comparison: Comparison, members: Collection[int] | None = None) -> None:
    """Stop counting what today's rule and file do not support, for everyone or for these members."""
    _set_validity(comparison, _no_longer_supported(comparison, members), valid=False)


def set_aside_stored_work(comparison: Comparison, members: Collection[int]) -> None:
    """Do so only where the work is still stored: it has proved a copy, or a review of one's own commit."""
    stored = sa.union(*(sa.select(key) for key in (t.contributions.c.key, t.copies.c.key)))
    unsupported = _no_longer_supported(comparison, members).where(t.grants.c.dedup_info.in_(stored))
    if comparison.db.count(comparison.stale(members).subquery()):
        _set_validity(comparison, unsupported, valid=False)


def count_again(comparison: Comparison, run_id: int) -> None:
    """Count again what they do support, and leave its ranks to the badge step."""
    if (grants := _supported_again(comparison)) is not None:
        with comparison.db.transaction():
            members = _set_validity(comparison, grants, valid=True)
            mark_pending(comparison.db, comparison.achievement, members, run_id)


def _set_validity(comparison: Comparison, grants: Select, *, valid: bool) -> set[int]:
    db, note = comparison.db, "" if valid else t.UNSUPPORTED
    with db.scanning():
        owners = {grant_id: member_id for member_id, grant_id in db.execute(grants)}
    if owners:
        chosen = t.grants.update().where(db.among(t.grants.c.id, owners))
        db.execute(chosen.values(is_valid=valid, invalidation_notes=note))
    return set(owners.values())


def foreseen_shift(comparison: Comparison) -> Counter[int]:
    """Tell, by member, what the next sweep would do to counts in these two ways."""
    again = _supported_again(comparison)
    shift = Counter({} if again is None else comparison.per_member(again))
    if is_edited(comparison):
        shift.subtract(comparison.per_member(_no_longer_supported(comparison)))
    return shift

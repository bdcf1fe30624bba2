"""The names that members have signed commits with, by which a search may find them."""

from collections import defaultdict

import sqlalchemy as sa

from achievements_pipeline.names import fold_name, handle, tidied
from achievements_pipeline.queries.censor import Censor
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def other_spellings(db: Database, censor: Censor) -> dict[int, list[str]]:
    """List them by member, but for those that are shown, and those that a mailmap or a decision replaced."""
    if not db.host.manages_people:
        return {}
    signed, member = t.signatures.c, t.members.c
    rows = (
        sa.select(signed.user_id, signed.name, member.display_name)
        .distinct()
        .where(
            signed.user_id == member.id,
            t.signed_in == "commit",
            signed.name == signed.raw_name,
            signed.name != member.display_name,
            member.chosen_name.is_(None),
            signed.tied_by.is_distinct_from("merge"),
        )
    )
    found = defaultdict(list)
    for member_id, name, shown in sorted(db.execute(rows)):
        if handle(name) and fold_name(name) != fold_name(shown) and censor(name) == name:
            found[member_id].append(tidied(name))
    return found

"""Chooses the name and the address that each member is shown with."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from achievements_pipeline.names import address, full_name, handle
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def name_members(db: Database) -> None:
    """Show the metadata's spelling of a name, else the most frequent full one, and the most used address."""
    commits, credits, work = (
        db.mapping(sa.select(signed, sa.func.count()).group_by(signed))
        for signed in (t.commits.c.author_id, t.credits.c.signature_id, t.work.c.signature_id)
    )
    names: defaultdict[int, Counter[tuple[bool, bool, bool, str]]] = defaultdict(Counter)
    emails: defaultdict[int, Counter[tuple[bool, str]]] = defaultdict(Counter)
    signed_by = sa.select(*t.signatures.c["id", "user_id", "name", "email"], t.signed_in)
    rows = db.execute(signed_by.where(t.signatures.c.user_id.is_not(None))).all()
    # How others spell someone counts only where we do not have their own spelling.
    have_signed = {member_id for _, member_id, *_, signed_in in rows if signed_in != "trailer"}
    for signature_id, member_id, name, email, signed_in in rows:
        if signed_in == "trailer" and member_id in have_signed:
            continue
        uses = commits.get(signature_id, 0) + credits.get(signature_id, 0)
        uses += work.get(signature_id, 0) if signed_in == "trailer" else 0
        shown = name if handle(name) or not address(email) else email.partition("@")[0].rpartition("+")[2]
        names[member_id][
            bool(handle(name)), signed_in == "metadata", bool(full_name(name)), shown or email
        ] += uses
        emails[member_id]["noreply" not in email and bool(address(email)), address(email) or ""] += uses

    changed = []
    for member_id, *was in db.execute(sa.select(*t.members.c["id", "display_name", "email"])):
        if member_id in names:
            name = max(names[member_id].items(), key=lambda item: (item[0][:3], item[1], item[0][3]))[0][3]
            email = max(
                emails[member_id].items(),
                key=lambda item: (item[0][0], bool(item[0][1]), item[1], item[0][1]),
            )[0][1]
            if [name, email] != was:
                changed.append((member_id, name, email))
    if changed:
        db.execute(db.update_rows(t.members, ("display_name", "email"), changed))

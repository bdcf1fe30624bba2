"""Finds each member's profile on a forge, where an identity of their own gives one."""

import re
from collections import defaultdict

import sqlalchemy as sa

from achievements_pipeline.names import account_address, fold, forge_login, words_of
from achievements_pipeline.rules.declared.rule import FORGE_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.weblinks import web_link

_SERVERS = {
    "users.noreply.github.com": "https://github.com",
    "users.noreply.gitlab.com": "https://gitlab.com",
    "noreply.codeberg.org": "https://codeberg.org",
}
_SHORTEST_NAME = 3


def profile_links(db: Database) -> dict[int, str]:
    """Take a forge's own account, else the no-reply address that was used last. A login can change hands.

    What someone else typed gives none, and nor does a login that holds a name which was replaced.
    """
    signed, servers = t.signatures.c, _SERVERS | _servers_read(db)
    last_used = sa.select(sa.func.max(t.commits.c.id)).where(
        t.commits.c.author_id == signed.id, ~t.commits.c.is_coauthor
    )
    used = last_used.scalar_subquery()
    own = sa.select(signed.user_id, signed.email).where(
        signed.email.icontains("noreply"), (t.signed_in == "account") | used.is_not(None)
    )
    replaced, links = _replaced_words(db), {}
    for member_id, email in db.execute(own.order_by(t.signed_in == "account", used)):
        server, login = servers.get(email.lower().rpartition("@")[2]), forge_login(email)
        if (
            server
            and re.fullmatch(r"\w[\w.-]*", login)
            and not any(word in fold(login) for word in replaced[member_id])
        ):
            links[member_id] = web_link(f"{server}/{login}")
    return links


def _servers_read(db: Database) -> dict[str, str]:
    """Return each forge's address, by the domain of its accounts. An item's link ends in four parts."""
    servers, its_own = {}, sa.select(t.contributions.c.link).where(of_kind(*FORGE_KINDS))
    for location in (
        db.execute(sa.select(t.bookmarks.c.location).where(t.bookmarks.c.kind != "lists").distinct())
        .scalars()
        .all()
    ):
        if link := db.scalar(its_own.where(t.contributions.c.location == location).limit(1)):
            server = link.rsplit("/", 4)[0]
            servers[account_address(server, "").rpartition("@")[2]] = server
    return servers


def _replaced_words(db: Database) -> defaultdict[int, set[str]]:
    signed, member = t.signatures.c, t.members.c
    names = sa.select(member.id, signed.raw_name, member.display_name).join_from(t.signatures, t.members)
    found: defaultdict[int, set[str]] = defaultdict(set)
    for member_id, was, today in db.execute(
        names.where((signed.raw_name != signed.name) | member.chosen_name.is_not(None))
    ):
        if " " in was:
            found[member_id] |= {word for word in words_of(was) if len(word) >= _SHORTEST_NAME} - {
                *words_of(today or "")
            }
    return found

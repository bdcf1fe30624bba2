"""Finds each member's profile on a forge, where an identity of their own gives one."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from urllib.parse import urlsplit

import sqlalchemy as sa

from achievements_pipeline.names import account_address, account_of, fold, forge_login, words_of
from achievements_pipeline.people.display_names import uses_of_signatures
from achievements_pipeline.readers.identity.clues import MERGED
from achievements_pipeline.rules.declared.rule import FORGE_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.store.releases import homes
from achievements_pipeline.weblinks import project_page, web_link

_SERVERS = {
    "users.noreply.github.com": "https://github.com",
    "users.noreply.gitlab.com": "https://gitlab.com",
    "noreply.codeberg.org": "https://codeberg.org",
}
_NUMBERED = re.compile(r"\d+[+-]")
_SHORTEST_NAME, _NEARLY_ALL = 3, 0.8


def logins_of(db: Database, members: Collection[int]) -> dict[int, str]:
    """Return these members' logins on the project's forge. One from elsewhere may be a stranger's there."""
    hosts = {urlsplit(project_page(address)).netloc for _, address in homes(db).values()} - {""}
    links = {n: urlsplit(link) for n, link in profile_links(db, members).items()}
    own = {
        n: link.path.rpartition("/")[2]
        for n, link in links.items()
        if link.netloc in (hosts or {"github.com"})
    }
    replaced = _replaced_words(db)
    pulled = {
        n: login
        for n, login in _pulled_from(db, members).items()
        if not any(word in fold(login) for word in replaced[n])
    }
    return own if hosts and "github.com" not in hosts else pulled | own


def _pulled_from(db: Database, members: Collection[int]) -> dict[int, str]:
    """Find the login that most of a member's pull requests came from, if few from there were others'."""
    clue, member_id = t.clues.c, t.signatures.c.user_id
    merged = sa.select(clue.value, member_id, sa.func.count()).join(t.signatures).where(clue.kind == MERGED)
    counts = db.execute(merged.group_by(clue.value, member_id)).all()
    of_login, of_member, wanted = Counter[str](), Counter[int](), set(members)
    for login, whose, count in counts:
        of_login[login] += count
        of_member[whose] += count
    owners = {
        fold(urlsplit(project_page(address)).path.rpartition("/")[0]) for _, address in homes(db).values()
    }
    return {
        whose: login
        for login, whose, count in counts
        if whose in wanted and fold(login) not in owners
        if count > of_member[whose] / 2 and count >= _NEARLY_ALL * of_login[login]
    }


def profile_links(db: Database, members: Collection[int] | None = None) -> dict[int, str]:
    """Take a forge's own account, else the no-reply address that was used last. A login can change hands.

    What someone else typed gives none, and nor does a login that holds a name which was replaced.
    """
    signed, servers = t.signatures.c, _SERVERS | _servers_read(db)
    last_used = sa.select(sa.func.max(t.commits.c.id)).where(
        t.commits.c.author_id == signed.id, ~t.commits.c.is_coauthor
    )
    used = last_used.scalar_subquery()
    own = sa.select(signed.user_id, signed.email).where(
        db.among(signed.user_id, members),
        signed.email.icontains("noreply"),
        t.signed_in.in_(["account", "all-contributors"]) | used.is_not(None),
    )
    replaced, borrowed, links = _replaced_words(db), _borrowed(db), {}
    for member_id, email in db.execute(own.order_by(t.signed_in == "account", used)):
        server, login = servers.get(email.lower().rpartition("@")[2]), forge_login(email)
        if (
            server
            and (member_id, email) not in borrowed
            and re.fullmatch(r"\w[\w.-]*", login)
            and not any(word in fold(login) for word in replaced[member_id])
        ):
            links[member_id] = web_link(f"{server}/{login}")
    return links


def _borrowed(db: Database) -> set[tuple[int, str]]:
    """List the members and no-reply addresses with a login that another member has used as much.

    A CI job may put one person's name on another's address. One with the account's number is sure.
    """
    signed = t.signatures.c
    rows = sa.select(signed.id, signed.user_id, signed.email).where(
        signed.user_id.is_not(None), signed.email.icontains("noreply"), t.signed_in.not_in(t.MENTIONED_IN)
    )
    holders = defaultdict[str | None, list[Row]](list)
    for row in db.execute(rows):
        holders[account_of(row.email)].append(row)
    disputed = [own for account, own in holders.items() if account and len({row.user_id for row in own}) > 1]
    uses = uses_of_signatures(db, [row.id for own in disputed for row in own]) if disputed else Counter()
    found = set[tuple[int, str]]()
    for own in disputed:
        used = Counter[int]()
        for row in own:
            used[row.user_id] += uses[row.id]
        (owner, most), (_, next_most) = used.most_common(2)
        found.update(
            (row.user_id, row.email)
            for row in own
            if not _NUMBERED.match(row.email) and (row.user_id != owner or most == next_most)
        )
    return found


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

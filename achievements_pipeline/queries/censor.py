"""Makes a title or a link fit to show. It is done as it is shown, so a new mailmap reaches old work."""

import re
from collections import Counter
from functools import lru_cache

import sqlalchemy as sa

from achievements_pipeline.names import Identity, Key, fold_name, forge_login, login_in
from achievements_pipeline.people.directory import is_public, load_members
from achievements_pipeline.people.display_names import is_numbered
from achievements_pipeline.people.signature import aliases_in
from achievements_pipeline.queries.redaction import public_name
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.readers.identity.name_filter import (
    FULL_NAME,
    LAST_WORD,
    LOGIN,
    PART,
    in_use_by,
    keys_in_text,
    replace_names,
    run_together,
    words_in,
)
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import homes
from achievements_pipeline.titles import GAP, tidy_title
from achievements_pipeline.weblinks import work_link

_OWNER_OF_A_FORK = re.compile(r"^(Merge pull request #\d+ from |Merged in )([\w.-]+)(?=[/:])")
_LETTERS, _SHORTEST_LOGIN = re.compile(r"[a-z]+"), 5
_TITLE = t.contributions.c.title
_TITLES = sa.select(_TITLE).where(of_kind("commits"), ~t.contributions.c.is_coauthor)
_CACHED_TITLES = 1 << 12
_ONLY_A_VERSION = re.compile(r"(?:v|rc|alpha|beta|unreleased|[\d._-])+")


class Censor:
    """Takes out addresses, replaced names, and the names and logins of members who may not be shown."""

    def __init__(self, db: Database) -> None:
        # A commit's title is asked for once for each achievement that the commit earns.
        self._cached = lru_cache(maxsize=_CACHED_TITLES)(self._censor)
        members = load_members(db)
        public = set(db.execute(sa.select(t.members.c.id).where(is_public(db))).scalars())
        shown = {n: public_name(members[n]) for n in public}
        # What a shown member is called stays, and so does what a repository is called.
        repositories = db.execute(sa.select(t.repositories.c.name)).scalars()
        is_in_use = in_use_by((*shown.values(), *repositories))

        identities = _identities(db)
        unwanted = [
            (Identity("" if is_numbered(each.name) else each.name, each.email), "")
            for each in members.values()
            if each.is_hidden or not each.is_active
        ]
        unwanted += [
            (who, shown.get(member_id, ""))
            for member_id, who, is_replaced in identities
            if member_id not in shown or (is_replaced and who.name != shown[member_id])
        ]
        self._instead: dict[Key, str] = {}
        for who, today in sorted(set(unwanted), reverse=True):
            keys = {key for key in keys_in_text(Identity(who.name) if today else who) if not is_in_use(key)}
            # Of a shown member's logins, only one that holds the replaced name goes.
            if today and (parts := [fold_name(key.value) for key in keys if key.kind == PART]):
                own = (key for key in keys_in_text(who) if key.kind in (LOGIN, LAST_WORD))
                keys |= {key for key in own if any(map(key.value.__contains__, parts)) and not is_in_use(key)}
            if any(key.kind != LAST_WORD for key in keys):
                self._instead |= {key: today if today and key.kind == FULL_NAME else GAP for key in keys}
        self._last_words = {key.value for key in self._instead if key.kind == LAST_WORD}
        self._erased = Erased.load(db)

        # Most people's commits do not give their login, so an unknown one may be that of someone who left.
        self._known_logins: set[str] | None = None
        strangers = Counter[str]()
        if self._erased.digests or any(each.is_hidden or not each.is_active for each in members.values()):
            people = (who for member_id, who, _ in identities if member_id in shown)
            texts = [
                text for who in people for text in (who.name, forge_login(who.email) or login_in(who.email))
            ]
            texts += [part for _, address in homes(db).values() for part in re.split("[/:]", address)]
            self._known_logins = known = set(map(run_together, texts))
            strangers = Counter(
                {who: n for who, n in _merged_from(db).items() if run_together(who) not in known}
            )
            for login in _unknown_logins(db, strangers):
                if not is_in_use(key := Key(LOGIN, run_together(login))):
                    self._instead.setdefault(key, GAP)
                    self._last_words.add(fold_name(login).split()[-1])
        self.state = (sorted(self._instead.items()), sorted(self._erased.digests), sorted(strangers))
        """While this is the same, so is what it makes of each stored title."""

    def __call__(self, title: str) -> str:
        """Return a title as it may be shown."""
        return self._cached(title)

    def _censor(self, title: str) -> str:
        title = self._without_people(tidy_title(title))
        if self._known_logins is None or not (merge := _OWNER_OF_A_FORK.match(title)):
            return title
        return (
            title if run_together(merge[2]) in self._known_logins else merge[1] + GAP + title[merge.end() :]
        )

    def link(self, link: str) -> str:
        """Return a link that someone typed, or nothing if it names a person who may not be shown."""
        link = work_link(link)
        return link if self._without_people(link) == link else ""

    def _without_people(self, text: str) -> str:
        text = self._erased.text(text)
        if not self._last_words or self._last_words.isdisjoint(words_in(text)):
            return text
        return replace_names(text, self._instead.get)


def _merged_from(db: Database) -> Counter[str]:
    """Count the logins from which pull requests were merged."""
    merges = _TITLES.where(_TITLE.startswith("Merge"), _TITLE.contains("/"))
    return Counter(
        found[2].lower() for each in db.execute(merges).scalars() if (found := _OWNER_OF_A_FORK.match(each))
    )


def _unknown_logins(db: Database, logins: Counter[str]) -> list[str]:
    """List those of these logins that are no words too."""
    unknown = [each for each in logins if run_together(each)[_SHORTEST_LOGIN - 1 :]]
    words = {login for login in unknown if login.isalpha()}
    uses = Counter[str]()
    for each in db.execute(_TITLES).scalars() if words else ():
        uses.update(words.intersection(_LETTERS.findall(each.lower())))
    return [login for login in unknown if uses[login] <= 2 * logins[login]]


def release_name(db: Database, tag: str) -> str:
    """Return a tag as it may be shown. Most name no one, which saves reading every member."""
    return tag if _ONLY_A_VERSION.fullmatch(tag) else Censor(db)(tag)


def _identities(db: Database) -> list[tuple[int, Identity, bool]]:
    """List each member's identities, and whether a mailmap or a person replaced the member's name."""
    signed = t.signatures.c
    named = sa.select(signed.user_id).where(signed.is_mailmapped).correlate(None)
    is_replaced = t.members.c.chosen_name.is_not(None) | t.members.c.id.in_(named)
    found = sa.select(
        *signed["user_id", "raw_name", "raw_email", "name", "email", "aliases"], is_replaced.label("replaced")
    ).join_from(t.signatures, t.members)
    return [
        (row.user_id, who, bool(row.replaced))
        for row in db.execute(found.distinct())
        for who in {
            *(Identity(row.raw_name, row.raw_email), Identity(row.name, row.email)),
            *(Identity(row.name, alias) for alias in aliases_in(row.aliases) or ()),
        }
    ]

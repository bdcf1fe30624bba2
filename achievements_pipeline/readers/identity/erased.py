"""Knows erased people by digests alone, and takes them out of what others wrote."""

import hashlib
import re
from collections.abc import Set
from functools import lru_cache

import sqlalchemy as sa

from achievements_pipeline.names import Key, mailbox
from achievements_pipeline.readers.identity.name_filter import LAST_WORD, replace_names, words_in
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import ERASED

SALTED_LENGTH = 16

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_TWO_CAPITALISED = re.compile(r"[^\W\da-z_][^\s]* (?:\S+ ){0,3}[^\W\da-z_][^\W\dA-Z_]")


def digest_of(key: Key) -> str:
    """Return a key's digest. That of a mailbox is that of its address, so `ada+git@` is known by `ada@`."""
    kind = "address" if key.kind == "mailbox" else key.kind
    return hashlib.sha256(f"{kind}\0{key.value}".encode()).hexdigest()


def salted(salt: str, text: str) -> str:
    """Return a digest that may be published."""
    return hashlib.sha256(f"{salt}\0{text}".encode()).hexdigest()[:SALTED_LENGTH]


class Erased:
    """Readers, the erasure itself and the pages all use this, so it does not matter which came first."""

    def __init__(self, digests: Set[str]) -> None:
        """Of someone whom no history names any more, we have only what the file gave: `SALT DIGEST`."""
        self.digests = digests
        self._salts = {each.partition(" ")[0] for each in digests if " " in each}
        self._ends_a_name = lru_cache(1 << 16)(lambda word: self._has(Key(LAST_WORD, word)))

    def _has(self, key: Key) -> bool:
        digest = digest_of(key)
        return digest in self.digests or any(f"{s} {salted(s, digest)}" in self.digests for s in self._salts)

    @classmethod
    def load(cls, db: Database) -> "Erased":
        """Read the digests."""
        return cls(set(db.execute(sa.select(t.erased_keys.c.digest)).scalars()))

    def text(self, text: str) -> str:
        """Return the text with a mark in place of their names, logins and addresses."""
        if self.digests and "@" in text:
            text = _ADDRESS.sub(self._unless_theirs, text)
        # Of someone whom an earlier version erased, only the full name is known.
        if self.digests and (any(map(self._ends_a_name, words_in(text))) or _TWO_CAPITALISED.search(text)):
            return replace_names(text, lambda key: ERASED if self._has(key) else None)
        return text

    def _unless_theirs(self, found: re.Match[str]) -> str:
        return ERASED if self._has(Key("address", mailbox(found[0].lower()))) else found[0]

    def has_login(self, login: str) -> bool:
        """Tell whether a login is one of theirs."""
        return self.text(f"@{login}") != f"@{login}"

    def label(self, label: str) -> str:
        """Do the same for a label, which is stored in small letters."""
        capitalised = label.casefold().title()
        return label if (text := self.text(capitalised)) == capitalised else text.casefold()

    def link(self, link: str) -> str:
        """Return the link, or nothing if it names one of them."""
        return link if self.text(link) == link else ""

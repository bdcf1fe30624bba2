"""One entry of the file. A command writes people and work as salted digests; a person types their names."""

import datetime
import hashlib
import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from achievements_pipeline.readers.identity.erased import SALTED_LENGTH, salted
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.text import printable

Action = Literal[
    "merge", "split", "different", "rename", "hide", "show", "erase", "add",
    "grant", "invalidate", "revalidate", "revoke", "reinstate", "tiers", "reset", "key", "stolen",
]  # fmt: skip
HIDINGS = ("hide", "erase")
KEY_ACTIONS = ("key", "stolen")
NAMELESS = (*HIDINGS, "show", "invalidate", "revalidate", "revoke", "reinstate")
"""The actions whose entries never say in clear whom they are about."""

_SEALED_IN_BLOCKS_OF = 32


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _day(value: Any) -> Any:
    return value.date() if isinstance(value, datetime.datetime) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Text = Annotated[str, AfterValidator(printable)]
Hex = Annotated[str, StringConstraints(pattern=r"^(?:[0-9a-f]{2})*$")]
Digest = Annotated[str, StringConstraints(pattern=r"^(?:[0-9a-f]{16})?$")]
Day = Annotated[datetime.date | None, BeforeValidator(_day)]
Rank = Annotated[str, BeforeValidator(_lowered), StringConstraints(pattern=f"^({'|'.join(RANKS)})$")]
Ladder = dict[Rank, Annotated[int, Field(gt=0, lt=2**31)]]


class Entry(BaseModel):
    """`docs/decisions.md` explains each key."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    action: Annotated[Action, BeforeValidator(_lowered)]
    date: Day = None
    member: Text = ""
    other: Text = ""
    identity: Text = ""
    name: Text = ""
    achievement: Text = ""
    work: Text = ""
    ranks: Annotated[tuple[Rank, ...], BeforeValidator(_listed)] = ()
    thresholds: Ladder = {}
    public_key: Annotated[str, StringConstraints(pattern=r"^(?:z6Mk[1-9A-Za-z]{44})?$")] = ""

    was: Ladder = {}
    """The thresholds that were retired. Work up to the day `until` earns them, if it `counts` the same."""
    until: Day = None
    counts: Text = ""

    salt: Digest = ""
    identities: tuple[Digest, ...] = ()
    """The member's, from the most used on."""
    other_identities: tuple[Digest, ...] = ()
    """The other member's. For an erasure, those of people who could be taken for the erased one."""
    work_digests: tuple[Digest, ...] = ()
    """All that the work is known by, from the surest on."""
    note_digest: Digest = ""
    sealed_name: Hex = ""
    """A name that is not shown: its digest, and then the name, which only the member's identity opens."""

    def but(self, **changes: object) -> Self:
        """Return a copy with these keys changed."""
        return self.model_copy(update=changes)

    def digest(self, text: str) -> str:
        """Return a text's digest under this entry's salt."""
        return salted(self.salt, text)

    def digests(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Return the digests of several texts, each once."""
        return tuple(dict.fromkeys(map(self.digest, texts)))

    @property
    def key(self) -> str:
        """What it is known by, however its names come to be shown. A corrected name makes a new entry."""
        name = self.digest(self.name) if self.name else self.sealed_name[:SALTED_LENGTH]
        return f"{self.salt} {self.action} {name if self.action == 'rename' else ''}".strip()

    def sealed(self, identity: str) -> Self:
        """Put the name out of sight. It is padded, so that its length tells nothing."""
        if not self.name:
            return self
        name = self.name.encode()
        padded = name + b"\0" * (-len(name) % _SEALED_IN_BLOCKS_OF)
        return self.but(name="", sealed_name=self.digest(self.name) + self._masked(padded, identity).hex())

    def opened(self, identities: Iterable[str]) -> Self:
        """Bring the name back, if it was sealed under one of these identities."""
        digest, sealed = self.sealed_name[:SALTED_LENGTH], bytes.fromhex(self.sealed_name[SALTED_LENGTH:])
        for identity in identities if sealed else ():
            name = self._masked(sealed, identity).rstrip(b"\0").decode(errors="replace")
            if self.digest(name) == digest:
                return self.but(name=name, sealed_name="")
        return self

    def _masked(self, data: bytes, identity: str) -> bytes:
        mask = hashlib.shake_256(f"{self.key}\0{identity}".encode()).digest(len(data))
        return bytes(one ^ other for one, other in zip(data, mask, strict=True))


def today() -> datetime.date:
    """Return the date of a new entry."""
    return datetime.datetime.now(datetime.UTC).date()


def new_entry(action: Action, **keys: Any) -> Entry:
    """Start an entry of today, with a salt of its own."""
    return Entry(action=action, **{"date": today(), "salt": secrets.token_hex(SALTED_LENGTH // 2)} | keys)

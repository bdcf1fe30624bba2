"""Git's `.mailmap`. We apply it ourselves, because git leaves co-authors and stored commits unmapped."""

import re
from pathlib import Path

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import Identity
from achievements_pipeline.upstream.identity.parsing import tidy_identity

# A # starts a comment only at the start of a word, so "C# Team" is a name.
_NAME = r"((?:[^<#]|(?<=[^\s>])#)*)"
_ENTRY = re.compile(rf"{_NAME}<([^<>]*)>(?:{_NAME}<([^<>]*)>)?")


class Mailmap:
    """Maps an identity by its address, or by its name and address together, in any letter case."""

    def __init__(self, content: bytes = b"") -> None:
        self._proper: dict[tuple[str | None, str], Identity] = {}
        for line in content.decode("utf-8-sig", errors="replace").split("\n"):
            if entry := _ENTRY.match(line):
                proper = tidy_identity(entry[1], entry[2])
                used = (
                    tidy_identity(entry[3], entry[4]) if entry[4] is not None else Identity("", proper.email)
                )
                key = (used.name.lower() or None, used.email.lower())
                # As in git, entries for an address add up, and one for a name and address replaces another.
                earlier = Identity("") if used.name else self._proper.get(key, Identity(""))
                email = proper.email if entry[4] is not None else ""
                self._proper[key] = Identity(proper.name or earlier.name, email or earlier.email)

    @classmethod
    def from_file(cls, path: Path | None) -> "Mailmap":
        """Read the mailmap that the settings name, if they name one."""
        try:
            return cls(path.read_bytes() if path else b"")
        except OSError as error:
            raise PipelineError(
                f"Cannot read the mailmap {path} ({error.strerror}); check that setting."
            ) from None

    def find(self, identity: Identity) -> Identity | None:
        """Return the proper identity, or None if no entry applies."""
        email = identity.email.lower()
        proper = self._proper.get((identity.name.lower(), email)) or self._proper.get((None, email))
        return proper and Identity(proper.name or identity.name, proper.email or identity.email)

    def apply(self, identity: Identity) -> Identity:
        """Return the proper identity, which is the given one if no entry applies."""
        return self.find(identity) or identity

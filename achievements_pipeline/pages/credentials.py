"""Issues Open Badges 3.0, with the files that a verifier needs: the issuer's keys, and the status lists.

A credential's place in the lists is a digest of its member, badge and rank, so a rebuild gives the same. All
places say "suspended" but those of the ranks that are on the pages today. So the lists know nothing of
whoever was hidden or erased, and taking one rank away can touch no other.
"""

import base64
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote, urlsplit

from achievements_pipeline.decisions.keys import known_keys
from achievements_pipeline.decisions.settings_history import earlier_versions
from achievements_pipeline.errors import UsageError
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.proof import Node, with_proof
from achievements_pipeline.pages.rankings import Entry, Medal, Rankings
from achievements_pipeline.rules.from_settings import new_slug, programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.signing import SigningKey
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import counted

_CONTEXTS = (
    "https://www.w3.org/ns/credentials/v2",
    "https://purl.imsglobal.org/spec/ob/v3p0/context-3.0.3.json",
)
_LISTS, _BITS = 16, 1 << 24
_LISTS_VALID_FROM = "2000-01-01T00:00:00Z"


def _json(document: Node) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _place(address: str, achievement: str, rank: str) -> tuple[int, int]:
    """Return the number of a list, and a bit in it."""
    number = int.from_bytes(hashlib.sha256(f"{address} {achievement} {rank}".encode()).digest()[:8])
    return divmod(number % (_LISTS * _BITS), _BITS)


def _did(url: str) -> str:
    """It always has a path, since one without would need `.well-known`, which some hosts leave out."""
    parts = urlsplit(url)
    steps = (parts.netloc.lower(), *filter(None, parts.path.split("/")), "issuer")
    return ":".join(["did:web", *(quote(each, safe="%").replace("~", "%7E") for each in steps)])


class Issuer:
    """The community, with its key."""

    def __init__(self, db: Database, settings: Settings, history: History) -> None:
        self._key, self._history, self._settings = SigningKey.of(settings.signing_key), history, settings
        if not history.url:
            raise UsageError("signing_key needs report_url, where a verifier finds the public key; set it.")
        self._url = re.sub(r"[^!#-;=?-\[\]_a-z~]", lambda found: quote(found[0], safe=""), history.url)
        self._keys = {self._key.public: True} | known_keys(db, settings)
        if not self._keys[self._key.public]:
            raise UsageError(f"{settings.decisions} says that signing_key was stolen; use the new key.")
        self._did = _did(self._url)

    @property
    def public_key(self) -> str:
        """That of today's key."""
        return self._key.public

    def credential(self, entry: Entry) -> bytes:
        """Sign a member's highest rank in a badge."""
        url, community, medal, badge = self._url, self._history.community, entry.medals[-1], entry.badge
        address, rank = self._history.addresses.of(entry.member_id), medal.tier.rank
        number, bit = _place(address, _named(medal), rank)
        title, status = f"{badge.title}, {rank.title()}", f"{url}issuer/status-{number}.json"
        narrative = f"{badge.description} This rank took {counted(medal.tier.threshold, *badge.unit)}."
        achievement = {
            "id": f"{url}badges/{badge.slug}.html#{rank}",
            "type": ["Achievement"],
            "achievementType": "Badge",
            "name": title,
            "description": badge.description,
            "criteria": {"id": f"{url}badges/{badge.slug}.html", "narrative": narrative},
            "image": {"id": f"{url}emblems/{badge.slug}-{rank}.png", "type": "Image"},
        }
        name = {"type": "IdentityObject", "identityType": "name", "hashed": False, "identityHash": entry.name}
        credential = {
            "@context": _CONTEXTS,
            "id": f"{url}awards/{address}-{badge.slug}.html#{rank}",
            "type": ["VerifiableCredential", "OpenBadgeCredential"],
            "name": title,
            "issuer": {"id": self._did, "type": ["Profile"], "name": community, "url": url},
            "validFrom": f"{medal.earned_on}T00:00:00Z",
            "credentialSubject": {
                "id": f"{url}members/{address}.html",
                "type": ["AchievementSubject"],
                "identifier": [name],
                "achievement": achievement,
            },
            "credentialStatus": {
                "id": f"{status}#{bit}",
                "type": "BitstringStatusListEntry",
                "statusPurpose": "suspension",
                "statusListIndex": str(bit),
                "statusListCredential": status,
            },
        }
        return _json(with_proof(credential, self._key, self._did))

    def files(self, rankings: Rankings) -> Iterator[tuple[str, bytes]]:
        """Yield the document with the keys, and the status lists."""
        methods = [
            {
                "id": f"{self._did}#{key}",
                "type": "Multikey",
                "controller": self._did,
                "publicKeyMultibase": key,
            }
            for key, is_trusted in sorted(self._keys.items())
            if is_trusted
        ]
        document = {
            "@context": ["https://www.w3.org/ns/did/v1", "https://w3id.org/security/multikey/v1"],
            "id": self._did,
            "verificationMethod": methods,
            "assertionMethod": [each["id"] for each in methods],
        }
        yield "issuer/did.json", _json(document)
        valid, earlier, addresses = defaultdict(list), self._earlier_slugs(), self._history.addresses
        for medal in rankings.medals:
            for address in (addresses.of(medal.member_id), *addresses.others(medal.member_id)):
                for achievement in (_named(medal), *earlier.get(medal.badge.achievement, ())):
                    number, bit = _place(address, achievement, medal.tier.rank)
                    valid[number].append(bit)
        for number in range(_LISTS):
            yield (name := f"issuer/status-{number}.json"), self._status_list(self._url + name, valid[number])

    def _earlier_slugs(self) -> Mapping[str, set[str]]:
        programme, found = programme_of(self._settings), defaultdict(set)
        for version in earlier_versions(self._settings.declared_in):
            for slug, declaration in version.programme.declared.items():
                found[new_slug(declaration, programme) or ""].add(slug)
        return found

    def _status_list(self, url: str, valid: Sequence[int]) -> bytes:
        bits = bytearray(b"\xff") * (_BITS // 8)
        for bit in valid:
            bits[bit // 8] &= ~(0x80 >> bit % 8)
        encoded = base64.urlsafe_b64encode(gzip.compress(bits, 6, mtime=0)).decode().rstrip("=")
        credential = {
            "@context": _CONTEXTS[:1],
            "id": url,
            "type": ["VerifiableCredential", "BitstringStatusListCredential"],
            "issuer": self._did,
            "validFrom": _LISTS_VALID_FROM,
            "credentialSubject": {
                "id": f"{url}#list",
                "type": "BitstringStatusList",
                "statusPurpose": "suspension",
                "encodedList": f"u{encoded}",
            },
        }
        return _json(with_proof(credential, self._key, self._did))


def _named(medal: Medal) -> str:
    """A badge goes by its achievement's slug, unless it shares that with another."""
    return medal.badge.slug if medal.badge.has_siblings else medal.badge.achievement

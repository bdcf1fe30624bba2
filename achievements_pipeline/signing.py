"""The key that signs credentials: Ed25519, spelt as a Multikey."""

from dataclasses import dataclass, field

import base58
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from achievements_pipeline.errors import UsageError

_SECRET, _PUBLIC = b"\x80\x26", b"\xed\x01"
"""The multicodec prefixes."""


def _multibase(data: bytes) -> str:
    return f"z{base58.b58encode(data).decode()}"


def new_key() -> str:
    """Return a new secret key."""
    return _multibase(_SECRET + Ed25519PrivateKey.generate().private_bytes_raw())


@dataclass(frozen=True)
class SigningKey:
    """A secret key, which never shows."""

    public: str
    _secret: Ed25519PrivateKey = field(repr=False)

    @staticmethod
    def of(text: str) -> "SigningKey":
        """Read what `new_key` gave."""
        try:
            data = base58.b58decode(text.strip()[:100].removeprefix("z"))
            secret = Ed25519PrivateKey.from_private_bytes(data[2:] if data[:2] == _SECRET else b"")
        except ValueError:
            raise UsageError(
                "signing_key is no key; give the line that `achievements keygen` prints."
            ) from None
        return SigningKey(_multibase(_PUBLIC + secret.public_key().public_bytes_raw()), secret)

    def sign(self, data: bytes) -> str:
        """Return the signature, which is the same every time."""
        return _multibase(self._secret.sign(data))

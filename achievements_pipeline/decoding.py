"""Turns bytes into text. A file that its encoding does not fit is refused."""

import re
from collections.abc import Callable
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from achievements_pipeline.errors import PipelineError

DAMAGE = "\ufffd"
"""Stands for a byte that is no letter in the encoding that was used."""

Warn = Callable[[str], None]

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A file of names has few accents to go by. Given more to choose from, chardet reads Núñez as Chinese.
_CANDIDATES = (*_UNICODE, "cp1252")
_ENCODED = re.compile(r"=\?[^?\s]+\?[BbQq]\?[^?]*\?=")


def is_encoding(name: str) -> bool:
    """Tell whether text can be in an encoding of this name."""
    with suppress(LookupError, ValueError):
        return bool("a".encode(name))
    return False


def decode_file(data: bytes, called: object, encoding: str = "", warn: Warn | None = None) -> str:
    """Read a user's file. If it is not Unicode, it is in the `encoding` of the settings, or else guessed."""
    import chardet  # slow to import, and commands that only read seldom need it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES)["encoding"] or ""
    is_unicode = found.lower() in _UNICODE
    used = found if is_unicode else encoding or found or "utf-8"
    try:
        text = data.decode(used)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise PipelineError(
            f"{called}, line {line}: the file's encoding is not {used}; "
            'save it as UTF-8, or name its encoding in the setting encoding, such as "shift_jis".'
        ) from None
    if warn and not (is_unicode or encoding or text.isascii()):
        warn(
            f"{called} is not Unicode, so its encoding was guessed to be {used}; "
            'check its names, and name its encoding in the setting encoding, such as "windows-1252".'
        )
    return text


def decode_stored(data: bytes) -> str:
    """Read text from a history, which no one can save again. Like git, take old bytes for Western ones."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("windows-1252", errors="replace")


def without_mojibake(name: str) -> str:
    """Return René for RenÃ©, which is UTF-8 that some program took for another encoding."""
    if name.isascii():
        return name
    import ftfy  # slow to import, and most names need none

    return ftfy.fix_encoding(name)


def decoded(text: str) -> str:
    """Undo a mail header's encoded words. One that cannot be read is left out."""
    if "=?" in text:
        with suppress(HeaderParseError, LookupError, UnicodeError, ValueError):
            return str(make_header(decode_header(text)))
    return _ENCODED.sub("", text)

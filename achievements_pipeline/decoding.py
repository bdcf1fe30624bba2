"""Turns bytes into text. It is strict: a file that its encoding does not fit is refused."""

import codecs
from collections.abc import Callable
from contextlib import suppress

from achievements_pipeline import western
from achievements_pipeline.errors import PipelineError

DAMAGE = "\ufffd"
"""Stands for a byte that is no letter in the encoding that was used."""

Warn = Callable[[str], None]

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def is_encoding(name: str) -> bool:
    """Tell whether text can be in an encoding of this name."""
    with suppress(LookupError, ValueError):
        return bool("a".encode(name))
    return False


def decode_file(data: bytes, called: object, encoding: str = "", warn: Warn | None = None) -> str:
    """Read a user's file, which is Unicode or else in the `encoding` of the settings."""
    marked = next((name for name, marks in _MARKS.items() if data.startswith(marks)), None)
    first = marked or (encoding if encoding and b"\0" in data else "utf-8-sig")
    try:
        return data.decode(first)
    except UnicodeDecodeError as error:
        fault = error
    # Files in Windows-1252 that have needed no setting must go on working.
    other = encoding or western.ENCODING
    is_mixed = codecs.lookup(other).name in ("cp1252", "iso8859-1") and western.holds_utf8(data)
    if not (marked or is_mixed) and (encoding or western.is_western(data)):
        with suppress(UnicodeError):
            text = data.decode(other)
            if warn and not encoding:
                warn(f"{called} is not UTF-8, and was read as Windows-1252; set encoding to say what it is.")
            return text
    line = fault.object[: fault.start].count(b"\n") + 1
    tried = f"not {marked}" if marked else f"neither UTF-8 nor {encoding or 'plainly Windows-1252'}"
    raise PipelineError(
        f"{called}, line {line}: the file's encoding is {tried}"
        ', or is mixed; save it as UTF-8, or name its encoding in the setting encoding, such as "shift_jis".'
    )


def decode_stored(data: bytes) -> str:
    """Read text from a history, which no one can save again. Like git, take old bytes for Western ones."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(western.ENCODING if western.is_western(data) else "utf-8", errors="replace")

"""Turns bytes into text. It is strict: what an encoding does not fit is refused, and never read wrongly."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from achievements_pipeline.errors import PipelineError

DAMAGE = "\ufffd"
"""Stands for a byte that is no letter in the encoding that was used."""

Warn = Callable[[str], None]

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_WESTERN = "windows-1252"
_UTF8_AMONG_IT = re.compile(
    rb"[\xc2-\xc5\xd0\xd1][\x80-\xbf]|\xe2[\x80-\x82][\x80-\xbf]|[\xe3-\xef][\x80-\xbf]{2}[\xe3-\xef]"
)
_LETTER, _ACCENTED = "[A-Za-zÀ-ÖØ-öø-ÿŠŒŽšœžŸ]", "[À-ÖØ-öø-ÿŠŒŽšœžŸ]"
# Other encodings come out with signs that no one types, signs inside words, and words with no plain letter.
_NOT_WESTERN = re.compile(
    f"[{DAMAGE}ƒˆ˜¤¦¨¬¯¸]|{_LETTER}[“„‚†‡‰•¡¢£¥§©«°±²³¶¹¼½¾¿]{_LETTER}|[a-zß-öø-ÿ][À-ÖØ-ÞŠŒŽŸ]"
    f"|(?<!{_LETTER}){_ACCENTED}{{2,}}(?!{_LETTER})|{_ACCENTED}{{5}}"
)


def _is_western(data: bytes) -> bool:
    return not (_UTF8_AMONG_IT.search(data) or _NOT_WESTERN.search(data.decode(_WESTERN, errors="replace")))


def is_encoding(name: str) -> bool:
    """Tell whether text can be in an encoding of this name."""
    with suppress(LookupError, ValueError):
        return bool("a".encode(name))
    return False


def decode_file(data: bytes, called: object, encoding: str = "", warn: Warn | None = None) -> str:
    """Read a user's file, which is Unicode or else in the `encoding` of the settings."""
    marked = next((name for name, marks in _MARKS.items() if data.startswith(marks)), None)
    try:
        return data.decode(marked or "utf-8-sig")
    except UnicodeDecodeError as error:
        fault = error
    # Spreadsheets on Windows save Windows-1252, and files that have needed no setting must go on working.
    other = encoding or _WESTERN
    is_mixed = codecs.lookup(other).name in ("cp1252", "iso8859-1") and _UTF8_AMONG_IT.search(data)
    if not (marked or is_mixed) and (encoding or _is_western(data)):
        with suppress(UnicodeError):
            text = data.decode(other)
            if warn and not encoding:
                warn(f"{called} is not UTF-8, and was read as Windows-1252; set encoding to say what it is.")
            return text
    line = fault.object[: fault.start].count(b"\n") + 1
    tried = f"not {marked}" if marked else f"neither UTF-8 nor {other}"
    raise PipelineError(
        f"{called}, line {line}: the file's encoding is {tried}"
        ', or is mixed; save it as UTF-8, or name its encoding in the setting encoding, such as "shift_jis".'
    )


def decode_stored(data: bytes) -> str:
    """Read text from a history, which no one can save again. Like git, take old bytes for Western ones."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(_WESTERN if _is_western(data) else "utf-8", errors="replace")

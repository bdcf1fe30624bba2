"""Tells whether bytes that are not UTF-8 can be Windows-1252, which Windows saves without saying so."""

import re

ENCODING = "windows-1252"

# In Western text, an accented letter before a closing mark is all that can look like UTF-8: IRMÃ”, groß“.
_CLOSED = re.compile(
    rb"[\x00-\x7f]+[\xc2-\xdf][\x85\x92-\x94\x96\x97\x99\xa0\xab\xae\xbb][^A-Za-z\x80-\xff]*"
)
_ACCENTED = "À-ÖØ-öø-ÿŠŒŽšœžŸ"
_LETTER = f"[A-Za-z{_ACCENTED}]"
# Other encodings come out with signs that no one types, signs inside words, and words with no plain letter.
_GARBLED = re.compile(
    f"[ƒˆ˜¤¦¨¬¯¸]|{_LETTER}[“„‚†‡‰¡¢£¥§©«°±³¶¹¼½¾¿]{_LETTER}|[’‘“”][†‡‰]|[ß-öø-ÿ][À-ÖØ-Þ]"
    f"|(?<!{_LETTER})(?:[À-ÖØ-Þ][{_ACCENTED}]+|[{_ACCENTED}]{{4,}})(?!{_LETTER})"
)


def _words(data: bytes) -> set[bytes]:
    return {word for word in re.split(rb'[\s,;|"<>]', data) if not word.isascii()}


def holds_utf8(data: bytes) -> bool:
    """Tell whether some of the words are in UTF-8."""
    return any(
        word.decode(errors="ignore").encode() == word and not _CLOSED.fullmatch(word) for word in _words(data)
    )


def is_western(data: bytes) -> bool:
    """Tell whether most of the words that are not plain ASCII read as Western ones."""
    words = [word.decode(ENCODING, errors="replace") for word in _words(data)]
    garbled = sum(bool(_GARBLED.search(word)) for word in words)
    return garbled < len(words) / 2 and not any("\ufffd" in word for word in words) and not holds_utf8(data)

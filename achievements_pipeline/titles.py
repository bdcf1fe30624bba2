"""The titles of work, and how addresses and people's names are taken out of them. Pure functions."""

import re
from collections.abc import Callable

from achievements_pipeline.text import printable, without_secrets

MAX_TITLE_LENGTH = 200
GAP = "…"
WORD = re.compile(r"[^\W_]+")
MOST_WORDS = 5
"""In a name that is looked for."""

_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n")
_LONGEST_SUBJECT = 2000
_DOT = r"(?:\.|\s?[-(\[{<]dot[-)\]}>]\s?|\sdot\s)"
# A title may well hold HEAD@{1} or checkout@v4, so an address needs a domain, or brackets around it.
_ADDRESS = re.compile(
    rf"""<[^<>\s]*\w[@＠﹫]\w[^<>\s]*>
    | (?<![\w.+%=~-]) (?:"[^"]*"|[\w.+%=~\[\]-]+(?:\sdot\s\w+)*)
      (?: (?:\s[@＠﹫]\s|[@＠﹫]|\s?[-_(\[{{<]at[-_)\]}}>]\s?) (?:[\w-]+{_DOT})+ (?:[^\W\d_][\w-]+|\(none\))
        | \sat\s (?:[\w-]+\sdot\s)+ \w+ )""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_HOLD_ONE = re.compile(r"[@＠﹫]|[-_(\[{<]at[-_)\]}>]| dot |://", re.IGNORECASE)
_BRACKETED_GAP = re.compile(rf"<{GAP}>|\({GAP}\)")
_WITHIN_A_NAME = re.compile(r"[ .'’_-]{1,2}")


def subject_of(message: str) -> str:
    """Return a commit message's first paragraph as one line, as git does."""
    paragraph = _PARAGRAPH_END.split(message[:_LONGEST_SUBJECT].lstrip("\r\n"), maxsplit=1)[0]
    return " ".join(line.rstrip() for line in paragraph.rstrip().split("\n"))


def tidy_title(text: str) -> str:
    """Return the text as one short line, with no address and no password in it."""
    line = text[:_LONGEST_SUBJECT]
    line = line if line.isascii() and line.isprintable() else printable(line)
    if _MAY_HOLD_ONE.search(line):
        line = _BRACKETED_GAP.sub(GAP, _ADDRESS.sub(GAP, without_secrets(line)))
    return line.strip() if len(line) <= MAX_TITLE_LENGTH else line[: MAX_TITLE_LENGTH - 1].strip() + GAP


def replace_names(title: str, instead: Callable[[str], str | None]) -> str:
    """Offer each run of words, the longest first, and put in its place whatever is given for it."""
    words = list(WORD.finditer(title))
    parts, done = [], 0
    for first, word in enumerate(words):
        if word.start() < done:
            continue
        ends = [word.end()]
        for later in words[first + 1 : first + MOST_WORDS]:
            if not _WITHIN_A_NAME.fullmatch(title, ends[-1], later.start()):
                break
            ends.append(later.end())
        for end in reversed(ends):
            if (given := instead(title[word.start() : end])) is not None:
                parts += [title[done : word.start()], given]
                done = end
                break
    return "".join([*parts, title[done:]])

"""The titles of work, and how addresses are taken out of titles and names. Pure functions."""

import re

from achievements_pipeline.text import printable, without_secrets

MAX_TITLE_LENGTH = 200
GAP = "…"

_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n")
_LONGEST_SUBJECT = 2000
_AT = r"(?:[@＠﹫]|%(?:25)?40|&\#0*64;|&\#x0*40;|&commat;)"
_DOT = r"(?:\.|%2e|\s?[-(\[{<]dot[-)\]}>]\s?|\sdot\s)"
# A title may well hold HEAD@{1} or checkout@v4, so an address needs a domain, or brackets around it.
_ADDRESS = re.compile(
    rf"""<[^<>\s]*\w{_AT}\w[^<>\s]*>
    | (?<![\w.+%=~-]) (?:"[^"]*"|[\w.+%=~\[\]-]+(?:\sdot\s\w+)*)
      (?: (?:\s{_AT}\s|{_AT}|\s?[-_(\[{{<]at[-_)\]}}>]\s?) (?:[\w-]+{_DOT})+ (?:[^\W\d_][\w-]+|\(none\))
        | \sat\s (?:[\w-]+\sdot\s)+ \w+ )""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_HOLD_ONE = re.compile(r"[@＠﹫%&]|[-_(\[{<]at[-_)\]}>]| dot ", re.IGNORECASE)
_BRACKETED_GAP = re.compile(rf"<{GAP}>|\({GAP}\)")

_WORD = r"[^\s<>()\[\]]"
_LOCAL_PART = rf"(?<!{_WORD})(?:\"[^\"]*\"|{_WORD}+)"
_DOMAIN = rf"(?:\[[^\s\]]*\]|\(none\)|{_WORD})+"
_PLAIN = re.compile(rf"(?:{_LOCAL_PART}|(?<!\S)\S*[>)\]]){_AT}{_DOMAIN}")


def _spelt_out(word: str) -> str:
    return rf"\s?[-_(\[{{<]{word}[-_)\]}}>]\s?|\s{word}\s"


# "ada -at- x.test" and its kin. In prose this would also match "help at x.test", so it is only for names.
_DISGUISED = re.compile(
    rf"{_LOCAL_PART}(?:(?:{_spelt_out('dot')})\w+){{0,4}}(?:\s?{_AT}\s?|{_spelt_out('at')})"
    rf"[\w-]+(?:(?:\.|\s\.\s|{_spelt_out('dot')})[\w-]+)+",
    re.IGNORECASE,
)
_MAY_BE_DISGUISED = re.compile(r"[@＠﹫%&]|[\W_]at[\W_]", re.IGNORECASE)
_EMPTY_BRACKETS = re.compile(r"<\s*>|\(\s*\)|\[\s*\]")


def subject_of(message: str) -> str:
    """Return a commit message's first paragraph as one line, as git does."""
    text = message[:_LONGEST_SUBJECT].lstrip("\r\n")
    first, _, rest = text.partition("\n")
    if rest[:1] in ("", "\n"):
        return first.rstrip()
    paragraph = _PARAGRAPH_END.split(text, maxsplit=1)[0]
    return " ".join(line.rstrip() for line in paragraph.rstrip().split("\n"))


def tidy_title(text: str) -> str:
    """Return the text as one short line, with no address and no password in it."""
    line = text[:_LONGEST_SUBJECT]
    line = without_secrets(line if line.isascii() and line.isprintable() else printable(line))
    if _MAY_HOLD_ONE.search(line):
        line = _BRACKETED_GAP.sub(GAP, _ADDRESS.sub(GAP, line))
    return line.strip() if len(line) <= MAX_TITLE_LENGTH else line[: MAX_TITLE_LENGTH - 1].strip() + GAP


def holds_address(text: str) -> bool:
    """Tell whether a title would lose an address."""
    return bool(_MAY_HOLD_ONE.search(text) and _ADDRESS.search(text[:_LONGEST_SUBJECT]))


def without_addresses(line: str) -> str:
    """Return a description with no address in it."""
    return _tidied(_PLAIN.sub("", line), line)


def name_without_addresses(name: str) -> str:
    """Return a name with no address in it, not even a disguised one. There may be nothing left."""
    if not _MAY_BE_DISGUISED.search(name):
        return name
    name = without_addresses(name)
    return _tidied(_DISGUISED.sub("", name), name)


def _tidied(rest: str, original: str) -> str:
    """Drop the punctuation that stood around an address."""
    return rest if rest == original else printable(_EMPTY_BRACKETS.sub("", rest)).strip(" ,;:-")

"""Takes email addresses out of the names and descriptions that are published."""

import re

from achievements_pipeline.engine.directory import Member
from achievements_pipeline.text import printable

_AT = "[@＠﹫]"
_WORD = r"[^\s<>()\[\]]"
_LOCAL_PART = rf"(?<!{_WORD})(?:\"[^\"]*\"|{_WORD}+)"
_DOMAIN = rf"(?:\[[^\s\]]*\]|\(none\)|{_WORD})+"
_PLAIN = re.compile(rf"(?:{_LOCAL_PART}|(?<!\S)\S*[>)\]]){_AT}{_DOMAIN}")


def _spelt_out(word: str) -> str:
    return rf"\s?[-_(\[{{<]{word}[-_)\]}}>]\s?|\s{word}\s"


# "ada -at- x.test" and its kin. In prose this would also match "help at x.test", so it is only for names.
_DISGUISED = re.compile(
    rf"{_LOCAL_PART}(?:(?:{_spelt_out('dot')})\w+){{0,4}}(?:\s?{_AT}\s?|{_spelt_out('at')})"
    rf"[\w-]+(?:(?:\.|{_spelt_out('dot')})[\w-]+)+",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"<\s*>|\(\s*\)|\[\s*\]")
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def public_text(text: str) -> str:
    """Return the text as one line with no address in it."""
    line = printable(_NOT_IN_XML.sub("", text))
    return _tidied(_PLAIN.sub("", line), line)


def public_name(member: Member) -> str:
    """Return the name without any address, or a number where the name was nothing else."""
    name = public_text(member.name)
    return _tidied(_DISGUISED.sub("", name), name) or f"Member {member.id}"


def _tidied(rest: str, original: str) -> str:
    """Drop the punctuation that stood around an address."""
    return rest if rest == original else printable(_EMPTY_BRACKETS.sub("", rest)).strip(" ,;:-")

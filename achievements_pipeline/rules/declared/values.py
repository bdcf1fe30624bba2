"""Checks the value of each key of a declaration. An error's words follow the key's name in a sentence."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from achievements_pipeline.names import fold
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.declared.kinds import KINDS, PERS
from achievements_pipeline.rules.declared.patterns import Paths, Pattern
from achievements_pipeline.rules.ladders import MAX_THRESHOLD
from achievements_pipeline.rules.languages import is_a_language
from achievements_pipeline.rules.programme import Unit
from achievements_pipeline.text import did_you_mean, printable, without_secrets
from achievements_pipeline.weblinks import project_page

_MOST_ITEMS = 200
_SELECT = re.compile(r"(?:\s|\(|--[^\n]*+|/\*(?>.*?\*/))*+(?:select|with)\b", re.IGNORECASE | re.DOTALL)


class ValueMistake(Exception):  # noqa: N818
    """What is wrong with a value, and the cure."""


def _text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise ValueMistake("must be one text, in quotes")
    if not printable(value):
        raise ValueMistake("is empty; fill it in, or leave it out")
    if len(value) > longest:
        raise ValueMistake(f"is over the limit of {longest:,} characters; shorten it")
    if "\0" in value:
        raise ValueMistake("holds a NUL character; take it out")
    return value


def _texts(value: Any, example: str) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    if not (isinstance(items, list | tuple) and items and all(isinstance(item, str) for item in items)):
        raise ValueMistake(f"must be a list of one or more texts, such as {example}")
    if len(items) > _MOST_ITEMS:
        raise ValueMistake(f"is over the limit of {_MOST_ITEMS} items; shorten it")
    if not all(map(printable, items)):
        raise ValueMistake("has an empty item; take it out")
    return tuple(_text(item, 1000).strip() for item in items)


def _one_of(value: Any, choices: Collection[str]) -> str:
    word = printable(_text(value, 100)).lower()
    if word not in choices:
        raise ValueMistake(
            f'cannot be "{word}"{did_you_mean(word, choices)}; choose from {", ".join(choices)}'
        )
    return word


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueMistake("must be true or false, without quotes")
    return value


def _count(value: Any) -> int:
    if type(value) is not int or value < 1:
        raise ValueMistake("must be a whole number from 1 up, without quotes")
    return value


def _own_languages(value: Any) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, dict):
        raise ValueMistake('must give names their languages, such as { "Ada Vale" = ["sv"], "Bo Lund" = [] }')
    if len(value) > _MOST_ITEMS:
        raise ValueMistake(f"is over the limit of {_MOST_ITEMS} names; shorten it")
    return {
        name: () if codes == [] else tuple(map(_language, _texts(codes, '["sv"]')))
        for name, codes in value.items()
    }


def _language(typed: str) -> str:
    """A language's regions and scripts count as one."""
    if not is_a_language(code := re.split(r"[\W_]", typed.lower())[0]):
        raise ValueMistake(f'has "{typed[:80]}", which is no code of a language; write it like "sv" or "pt"')
    return code


def _ranks(value: Any) -> tuple[int, ...]:
    if not (isinstance(value, list | tuple) and all(type(number) is int for number in value)):
        raise ValueMistake("must be a list of whole numbers, such as [1, 5, 25]")
    if not 1 <= len(value) <= len(RANKS):
        raise ValueMistake(f"has {len(value)} thresholds; give one to five, from bronze up")
    if not all(1 <= number <= MAX_THRESHOLD for number in value):
        raise ValueMistake(f"must each be from 1 to {MAX_THRESHOLD:,}")
    for lower, higher in pairwise(value):
        if lower >= higher:
            raise ValueMistake(f"must rise from bronze up, but {higher} follows {lower}")
    return tuple(value)


def _unit(value: Any) -> Unit:
    words = [printable(_text(word, 30)) for word in _texts(value, '["review", "reviews"]')]
    if len(words) > 2:
        raise ValueMistake('must be a word, or its singular and plural, such as ["fix", "fixes"]')
    return Unit(words[0], words[1] if words[1:] else f"{words[0]}s")


def _paths(value: Any) -> tuple[str, ...]:
    patterns = _texts(value, '["docs/", "*.md"]')
    try:
        Paths(patterns)
    except ValueError as error:
        raise ValueMistake(f'has "{error}", which fits no path; write it as in a .gitignore file') from None
    if all(pattern.startswith("!") for pattern in patterns):
        raise ValueMistake('only leaves paths out, so none would count; put "*" first')
    if braced := next((pattern for pattern in patterns if re.search(r"\{[^{}]*,[^{}]*\}", pattern)), None):
        raise ValueMistake(f'has "{braced}", but braces are no choice here; give a pattern for each')
    return patterns


def _subject(value: Any) -> str:
    expression = _text(value, 1000)
    if "\b" in expression:
        raise ValueMistake("holds a backspace, as \\b does in double quotes; put it in 'single' ones")
    # The compiler writes a repeat out, and would never finish with millions.
    repeats = 1
    for number in re.findall(r"\{\s*(\d+)", expression):
        repeats *= max(int(number), 1)
    if repeats > 100_000:
        raise ValueMistake("repeats more than any subject could; lower the numbers in braces")
    try:
        Pattern(expression, called="subject")
    except ValueError as error:
        raise ValueMistake(f"is not a regular expression ({error}); mend it") from None
    return expression


def _trailers(value: Any) -> tuple[str, ...]:
    keys = tuple(key.removesuffix(":").strip() for key in _texts(value, '["Reviewed-by", "Acked-by"]'))
    if wrong := [key for key in keys if not re.fullmatch(r"\w[\w /-]{0,99}", key)]:
        raise ValueMistake(
            f'has "{wrong[0]}", which is no key; give the words before the colon, as in Acked-by'
        )
    return keys


def _archives(value: Any) -> tuple[str, ...]:
    archives = _texts(value, '["mail/dev.mbox"]')
    if any(without_secrets(each) != each for each in archives):
        raise ValueMistake("has an address with a password; put that in ~/.netrc instead")
    return archives


def _forges(value: Any) -> tuple[str, ...]:
    typed = _texts(value, '["https://github.com/lantern/wick"]')
    if any(each.lower().startswith("http") and without_secrets(each) != each for each in typed):
        raise ValueMistake(
            "has an address with a password; put a token in GITHUB_TOKEN, GITLAB_TOKEN or GITEA_TOKEN"
        )
    if wrong := [without_secrets(each) for each in typed if not project_page(each)]:
        raise ValueMistake(
            f'has "{wrong[0]}", which is no web address of a project or an organisation; write it like '
            "https://github.com/lantern/wick"
        )
    return tuple(map(project_page, typed))


def _sql(value: Any) -> str:
    if not _SELECT.match(sql := _text(value, 100_000)):
        raise ValueMistake("must be one select, which only reads; start it with SELECT or WITH")
    return sql.strip().rstrip("; \n")


CHECKS: dict[str, Callable[[Any], Any]] = {
    "title": lambda value: printable(_text(value, 100)),
    "description": lambda value: printable(_text(value, 500)),
    "ranks": _ranks,
    "unit": _unit,
    "icon": lambda value: fold(_text(value, 100)).replace(" ", "-"),
    "image": lambda value: _text(value, 1000),
    "from": lambda value: _one_of(value, KINDS),
    "per": lambda value: _one_of(value, PERS),
    "repositories": lambda value: tuple(map(without_secrets, _texts(value, '["wick"]'))),
    "paths": _paths,
    "subject": _subject,
    "most_languages": _count,
    "own_languages": _own_languages,
    "trailers": _trailers,
    "file": lambda value: _text(value, 1000),
    "sql": _sql,
    "archives": _archives,
    "forges": _forges,
    "types": lambda value: _texts(value, '["design", "talk"]'),
    "skip_committers": _switch,
    "labels": lambda value: _texts(value, '["bug"]'),
}
"""Every key, with the function that returns its value tidied or raises `ValueMistake`."""

"""Matches a community's patterns, and stops one that runs away."""

import re
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from achievements_pipeline.text import printable

_SECONDS_AT_FIRST = 1.0
_SECONDS_FOR_EACH_TEXT = 0.001
_FEW_STARS, _FEW_CHOICES, _USUAL_TEXT = 2, 6, 200
"""With so few, no pattern can run away on a path or a subject of so few letters."""
_MAY_NEST = re.compile(r"\)[*+]|\{|\(\?(?![i:])|\\[\dg]")
"""A repeated group, a counted repeat, or a group that is not plain or is referred to."""
_MOST_REMEMBERED = 1 << 17


class RunawayError(Exception):
    """A pattern took too long. The message starts with the key that holds it."""


class Pattern:
    """A regular expression with a budget of processor time, of which a sound one uses a hundredth."""

    def __init__(self, expression: str, *, called: str, is_simple: bool = False) -> None:
        """Raise ValueError for what is no regular expression.

        Timing a search costs more than most searches do, so a simple pattern is not timed on a usual text.
        """
        import regex  # slow to import, and many settings have no pattern

        try:
            self._compiled = regex.compile(expression)
        except (regex.error, OverflowError, RecursionError) as error:
            raise ValueError(str(error)) from None
        self._called, self._seconds_left = called, _SECONDS_AT_FIRST
        self._untimed_up_to = _USUAL_TEXT if is_simple or _is_simple(expression) else -1

    def is_in(self, text: str) -> bool:
        """Search the text."""
        if len(text) <= self._untimed_up_to:
            return self._compiled.search(text, concurrent=False) is not None
        # The timeout counts the whole process's time, so other threads wait meanwhile.
        allowed = min(self._seconds_left + _SECONDS_FOR_EACH_TEXT, 2 * _SECONDS_AT_FIRST)
        started = time.thread_time()
        try:
            found = self._compiled.search(text, timeout=max(allowed, 0), concurrent=False)
        except (TimeoutError, MemoryError):
            raise RunawayError(
                f'{self._called} takes too long on "{printable(text)[:60]}", and was stopped; '
                "simplify it, so that no repeat holds another."
            ) from None
        self._seconds_left = allowed - (time.thread_time() - started)
        return found is not None


def _is_simple(expression: str) -> bool:
    repeats, choices = (len(re.findall(marks, expression)) for marks in ("[*+]", r"(?<!\()\?|\|"))
    return repeats < _FEW_STARS and choices <= _FEW_CHOICES and not _MAY_NEST.search(expression)


class Paths:
    """Patterns as in `.gitignore`. The last one that fits a path decides, and one with ! leaves it out."""

    def __init__(self, patterns: Sequence[str]) -> None:
        """Raise ValueError, with the pattern, for one that could fit nothing."""
        last_first = [_translated(pattern) for pattern in reversed(patterns)]
        self._has = lru_cache(_MOST_REMEMBERED)(partial(_counts, last_first))

    def __contains__(self, path: bytes) -> bool:
        return self._has(path)

    def has_any(self, paths: Iterable[bytes]) -> bool:
        """Tell whether any of them counts."""
        return any(map(self._has, paths))


def _counts(last_first: Iterable[tuple[Pattern, bool]], path: bytes) -> bool:
    text = path.decode(errors="replace")
    return next((counts for pattern, counts in last_first if pattern.is_in(text)), False)


def _translated(pattern: str) -> tuple[Pattern, bool]:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    sign, rest = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    from_the_top = sign + (rest[1:] if rest.startswith("./") else rest)
    try:
        expression, counts = GitIgnoreSpecPattern.pattern_to_regex(from_the_top)
        if isinstance(expression, str):
            called = f'the pattern "{pattern}" in paths'
            is_simple = len(re.findall(r"\*+", pattern)) <= _FEW_STARS
            return Pattern(expression, called=called, is_simple=is_simple), bool(counts)
    except ValueError:
        pass
    raise ValueError(pattern)

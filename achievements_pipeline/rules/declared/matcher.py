"""Tells which of the declared rules a commit matches."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from achievements_pipeline.names import fold_name
from achievements_pipeline.rules.declared.patterns import Paths, Pattern, RunawayError
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.languages import languages_in
from achievements_pipeline.titles import subject_of

# As for git, a line that starts with a space goes on from the last, here unless that ends in an address.
_VALUE = r"(?:[^\r\n]{0,2000}+(?<!>)\r?\n[ \t]++){0,20}[^\r\n]*+"
_ANY_TRAILER = re.compile(rf"^(\w[\w /-]{{0,99}}+):({_VALUE})", re.MULTILINE)


def trailers_in(message: str) -> list[tuple[str, str]]:
    """List the key, in lower case, and the value of each line that could be a trailer."""
    return [(key.rstrip().lower(), value) for key, value in _ANY_TRAILER.findall(message)]


class Match(NamedTuple):
    """The rules that one commit matches, by their slugs."""

    of_authors: tuple[str, ...] = ()
    """Those under which its authors earn."""
    of_trailers: Sequence[tuple[str, str]] = ()
    """Those under which someone in a trailer earns, each with that trailer's value."""
    not_for: frozenset[tuple[str, str]] = frozenset()
    """A slug and a folded name, for each author who would not earn, as it changes none of their languages."""

    def of_author(self, name: str) -> tuple[str, ...]:
        """Return the rules under which one of its authors earns."""
        if not self.not_for:
            return self.of_authors
        return tuple(slug for slug in self.of_authors if (slug, fold_name(name)) not in self.not_for)


class _Test:
    def __init__(self, rule: Rule) -> None:
        self._paths = Paths(rule.paths) if rule.paths else None
        self._subject = Pattern(rule.subject, called="subject") if rule.subject else None
        self._most_languages = rule.most_languages
        self.own_languages = {fold_name(name): codes for name, codes in rule.own_languages.items()}
        self.trailers = {key.lower() for key in rule.trailers}

    def passes(self, message: str, paths: Sequence[bytes], is_merge: bool) -> bool:
        if is_merge:
            return not (self._paths or self._subject)
        if self._paths and not self._paths.has_any(paths):
            return False
        if self._most_languages and self._is_in_bulk(message, paths):
            return False
        return not self._subject or self._subject.is_in(subject_of(message))

    def _is_in_bulk(self, message: str, paths: Sequence[bytes]) -> bool:
        """Weblate squashes the work of many translators into one commit, and names each as a co-author."""
        return len(self._languages(paths)) > self._most_languages * (
            1 + message.lower().count("co-authored-by")
        )

    def _languages(self, paths: Sequence[bytes]) -> set[frozenset[str]]:
        return {languages_in(path) for path in paths if not self._paths or path in self._paths}

    def left_out(self, paths: Sequence[bytes]) -> list[str]:
        """List the names in `own_languages` to which a change to these paths gives nothing."""
        changed = frozenset[str]().union(*self._languages(paths))
        return [name for name, own in self.own_languages.items() if changed.isdisjoint(own)]


class Matcher:
    """Applies several rules at once. A pattern that runs away costs only its own rule."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self.rules = rules
        self.errors: dict[str, str] = {}
        tests = {slug: _Test(rule) for slug, rule in rules.items()}
        self._of_authors = {slug: test for slug, test in tests.items() if not test.trailers}
        self._by_language = {slug: test for slug, test in tests.items() if test.own_languages}
        self._of_trailer = defaultdict[str, dict[str, _Test]](dict)
        for slug, test in tests.items():
            for key in test.trailers:
                self._of_trailer[key][slug] = test
        keys = sorted(map(re.escape, self._of_trailer))
        # Most lines start with none of the keys' letters, and looking at that first is quicker.
        letters = re.escape("".join(key[:1] for key in self._of_trailer))
        trailer = rf"\n(?=(?i:[{letters}]))((?i:{'|'.join(keys)}))[ \t]*:({_VALUE})"
        self._trailer = re.compile(trailer) if keys else None

    def match(self, message: str, paths: Sequence[bytes], is_merge: bool) -> Match:
        """Judge one commit."""
        trailers = self._trailer.findall(f"\n{message}") if self._trailer else ()
        match = Match(
            tuple(self._passed(self._of_authors, message, paths, is_merge)),
            [
                (slug, value)
                for key, value in trailers
                for slug in self._passed(self._of_trailer[key.lower()], message, paths, is_merge)
            ],
        )
        if slugs := self._by_language and self._by_language.keys() & match.of_authors:
            not_for = ((slug, name) for slug in slugs for name in self._by_language[slug].left_out(paths))
            return match._replace(not_for=frozenset(not_for))
        return match

    def _passed(
        self, tests: Mapping[str, _Test], message: str, paths: Sequence[bytes], is_merge: bool
    ) -> list[str]:
        slugs = []
        for slug, test in tests.items():
            try:
                if slug not in self.errors and test.passes(message, paths, is_merge):
                    slugs.append(slug)
            except RunawayError as error:
                self.errors[slug] = str(error)
        return slugs

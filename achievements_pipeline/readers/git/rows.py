"""Turns commits into contributions: one for each author and co-author, and each person in a trailer."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import NamedTuple

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.history import Batch, History
from achievements_pipeline.readers.git.log import Commit
from achievements_pipeline.readers.identity.clues import MERGED
from achievements_pipeline.readers.identity.mentions import parse_mentions
from achievements_pipeline.readers.identity.parser import partners
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.store.contributions import stored_labels


class CommitRow(NamedTuple):
    """The columns of a contribution that a commit gives."""

    kind: str
    signature_id: int
    key: str
    current_sha: str | None
    done_at: datetime | None
    title: str
    labels: str
    version_id: int | None
    later_versions: str | None
    author_id: int | None = None
    is_coauthor: bool | None = None
    is_merge: bool | None = None
    docs_files_changed: int | None = None
    subject_checksum: int | None = None
    picked_from: str | None = None

    @property
    def sha(self) -> str:
        """That of the commit today."""
        return self.current_sha or self.key


class RowMaker:
    """Stores the signatures on its way. Someone who gets none was erased, and gets no row."""

    def __init__(
        self, signatures: Signatures, repository_id: int, history: History, rewritten: Mapping[str, str]
    ) -> None:
        self._signatures, self._rewritten = signatures, rewritten
        self._sign = signatures.signer("commit", repository_id, history.mailmap)
        self._sign_mentions = signatures.signer("trailer", repository_id, history.mailmap)
        self._labels = cache(stored_labels)

    def rows(self, batch: Batch) -> Iterator[CommitRow]:
        """Yield a batch's rows, the oldest first."""
        commits = [*batch.commits, *(each for commit in batch.commits for each in commit.brings)]
        ids = self._sign(person for commit in commits for person in self._people(commit))
        mentions = {each.sha: _mentions(each) for each in commits if each.match.of_trailers}
        mentioned = self._sign_mentions(person for named in mentions.values() for person in named)
        key_of, without_erased = self._rewritten.get, self._signatures.erased.text
        for holder in reversed(batch.commits):
            sha, versions = holder.sha, batch.versions[holder.sha]
            for commit in (holder, *holder.brings):
                author, own_key = commit.author, key_of(commit.sha, commit.sha)
                told = (commit.authored_at, without_erased(commit.title))
                for person in dict.fromkeys((author, *commit.coauthors)) if commit.coauthors else (author,):
                    if signature_id := ids.get(person):
                        key = key_of(source, source) if (source := commit.squashed.get(person)) else own_key
                        yield CommitRow(
                            *("commits", signature_id, key, None if key == sha else sha, *told),
                            *(self._labels(commit.match.of_author(person.name)), *versions, None),
                            *(person != author or commit is not holder, commit.is_merge),
                            commit.docs_files_changed,
                            commit.subject_checksum,
                            commit.picked_from,
                        )
                for person, slugs in mentions[commit.sha].items() if commit.sha in mentions else ():
                    if signature_id := mentioned.get(person):
                        yield CommitRow(
                            *("trailers", signature_id, own_key, None if own_key == sha else sha, *told),
                            *(self._labels(frozenset(slugs)), *versions, ids.get(author)),
                        )

    def clues(self, batch: Batch) -> list[tuple[int, str, str, str]]:
        """List a signature, a kind, a value and a sha for each clue in a batch whose rows were made."""
        ids, is_erased = self._sign(()), self._signatures.erased.has_login
        return [
            (ids[who], kind, value, sha)
            for who, kind, value, sha in batch.clues
            if who in ids and not (kind == MERGED and is_erased(value))
        ]

    def _people(self, commit: Commit) -> Iterable[Identity]:
        """A pair that was erased as one identity stays out."""
        if not commit.pairs:
            return (commit.author, *commit.coauthors)
        pairs = filter(self._signatures.was_erased_as, commit.pairs)
        erased = {person for pair in pairs for person in partners(pair)}
        return (person for person in (commit.author, *commit.coauthors) if person not in erased)


def _mentions(commit: Commit) -> dict[Identity, set[str]]:
    """Return the people in a commit's trailers, each with the slugs of the rules under which they earn."""
    found: dict[Identity, set[str]] = {}
    for slug, value in commit.match.of_trailers:
        for person in parse_mentions(value):
            found.setdefault(person, set()).add(slug)
    return found

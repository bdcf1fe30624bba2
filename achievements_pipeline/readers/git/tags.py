"""Reads who made each release's annotated tag."""

from collections.abc import Iterator, Mapping

import sqlalchemy as sa

from achievements_pipeline.decoding import decode_stored
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.git.history import mailmap_of
from achievements_pipeline.readers.git.log import timestamp
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository, one_release_per_commit
from achievements_pipeline.readers.git.stored import stored_repositories
from achievements_pipeline.readers.git.survey import Survey, unreadable_warning
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.work import Work, store_work
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import ALL_TAGS, Checkpoint, drop_checkpoints, set_checkpoints
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.text import printable

_FORMAT = "%(refname:lstrip=2)%00%(taggername)%00%(taggeremail)%00%(taggerdate:unix)"


def tagged_releases(repository: Repository, keys: Mapping[str, str]) -> Iterator[Work]:
    """Yield the releases that have a tagger. A lightweight tag has none. `keys` is by tag."""
    for line in repository.git.run("for-each-ref", f"--format={_FORMAT}", "refs/tags").split(b"\n")[:-1]:
        *texts, seconds = line.split(b"\0")
        tag, name, email = map(decode_stored, texts)
        if (tag := printable(tag)) in keys and (name or email):
            tagger = tidy_identity(name, email.strip("<>"))
            yield Work(tagger, keys[tag], timestamp(seconds), tag)


def _release_keys(
    db: Database, survey: Survey, stored: Mapping[str, Row], *, copies_count: bool
) -> dict[str, dict[str, str]]:
    """Key each release by its repository's name and its tag. Tags on one commit, anywhere, share one key."""
    tagged = {
        (location, release.name): release._replace(name=f"{stored[location].name}:{release.name}")
        for location in sorted(survey.repositories, key=lambda at: -stored[at].id)
        for release in survey.repositories[location].releases
    }
    known = set(db.execute(sa.select(t.contributions.c.key).where(of_kind("tags"))).scalars())
    naming = {} if copies_count else one_release_per_commit(tagged.values(), known)
    keys: dict[str, dict[str, str]] = {location: {} for location in survey.repositories}
    for (location, tag), release in tagged.items():
        keys[location][tag] = naming.get(release, release).name
    return keys


def import_tags(db: Database, survey: Survey, settings: Settings) -> list[str]:
    """Store the releases' taggers for each rule that wants them, and return the warnings.

    A submodule's tags mostly repeat its project's releases, so they count only where a rule names it.
    """
    rules = {slug: rule for slug, rule in programme_of(settings).rules.items() if rule.kind == "tags"}
    roots, failures = {project.root.location for project in survey.projects}, {}
    with db.lock(UPSTREAM_LOCK), db.transaction():
        stored, signatures = stored_repositories(db, survey, settings), Signatures(db, settings)
        keys = _release_keys(db, survey, stored, copies_count=settings.count_copies)
        for location, repository in survey.repositories.items():
            wanting = [
                slug
                for slug, rule in rules.items()
                if rule.covers(location) and (rule.repositories or location in roots)
            ]
            # A clone that was made without tags, or with a few, has not lost the others.
            if not (wanting and repository.tagged):
                continue
            try:
                found, mailmap = (
                    list(tagged_releases(repository, keys[location])),
                    mailmap_of(repository, settings.encoding),
                )
            except GitError as error:
                failures[repository.name] = str(error)
                continue
            ids = signatures.add((work.who for work in found), "tag", stored[location].id, mailmap)
            seen = None if repository.is_whole else [work.key for work in found]
            for slug in wanting:
                store_work(db, slug, "tags", found, ids, keys=seen, repository_id=stored[location].id)
        drop_checkpoints(db, None, rules)
        set_checkpoints(
            db, ALL_TAGS, {slug: Checkpoint(rule.digest, not failures) for slug, rule in rules.items()}
        )
    return unreadable_warning(failures)


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each release with an annotated tag, and each achievement that is declared from tags."""
    return import_tags(db, inputs.survey, inputs.settings)

"""Reads who made each release's annotated tag."""

from collections.abc import Iterator

from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.marks import ALL_TAGS, Mark, drop_marks, set_marks
from achievements_pipeline.text import printable
from achievements_pipeline.upstream.git.history import mailmap_of
from achievements_pipeline.upstream.git.log import timestamp
from achievements_pipeline.upstream.git.program import GitError
from achievements_pipeline.upstream.git.repository import Repository
from achievements_pipeline.upstream.git.stored import stored_repositories
from achievements_pipeline.upstream.git.survey import Survey, unreadable_warning
from achievements_pipeline.upstream.identity.parsing import tidy_identity
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.upstream.work import Work, store_work

_FORMAT = "%(refname:lstrip=2)%00%(taggername)%00%(taggeremail)%00%(taggerdate:unix)"


def tagged_releases(repository: Repository) -> Iterator[Work]:
    """Yield the releases that have a tagger. A lightweight tag has none."""
    releases = {release.name for release in repository.releases}
    for line in repository.git.run("for-each-ref", f"--format={_FORMAT}", "refs/tags").split(b"\n")[:-1]:
        *texts, seconds = line.split(b"\0")
        tag, name, email = (printable(text.decode(errors="replace")) for text in texts)
        if tag in releases and (name or email):
            tagger = tidy_identity(name, email.strip("<>"))
            yield Work(tagger, f"{repository.name}:{tag}", timestamp(seconds), tag)


def import_tags(db: Database, survey: Survey, settings: Settings) -> list[str]:
    """Store the releases' taggers for each rule that wants them, and return the warnings.

    A submodule's tags mostly repeat its project's releases, so they count only where a rule names it.
    """
    rules = {slug: rule for slug, rule in programme_of(settings).rules.items() if rule.kind == "tags"}
    roots, failures = {project.root.location for project in survey.projects}, {}
    with db.lock(UPSTREAM_LOCK), db.transaction():
        stored, signatures = stored_repositories(db, survey), Signatures(db, settings)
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
                found, mailmap = list(tagged_releases(repository)), mailmap_of(repository)
            except GitError as error:
                failures[repository.name] = str(error)
                continue
            ids = signatures.add((work.who for work in found), "tag", stored[location].id, mailmap)
            seen = db.among(t.work.c.key, [work.key for work in found]) if repository.is_shallow else None
            for slug in wanting:
                store_work(db, slug, "tags", found, ids, replacing=seen, repository_id=stored[location].id)
        drop_marks(db, None, rules)
        set_marks(db, ALL_TAGS, {slug: Mark(rule.digest, not failures) for slug, rule in rules.items()})
    return unreadable_warning(failures)

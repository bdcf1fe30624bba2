"""The released forms of the functions whose arguments or duties have changed. Only the table leads here."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import wraps
from typing import Any, TypeVar

from achievements_pipeline.engine.directory import Member
from achievements_pipeline.engine.grants import backfill
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.copying import with_decisions
from achievements_pipeline.engine.journal.write_runs import Run
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.membership.invalidations import carrying_invalidations
from achievements_pipeline.names import Identity
from achievements_pipeline.report.annals import Annals
from achievements_pipeline.report.export import data_file
from achievements_pipeline.report.hall import Hall
from achievements_pipeline.rules.boost import BOOST
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database, Select
from achievements_pipeline.upstream.files import posts, reviews
from achievements_pipeline.upstream.identity import resolving, signatures
from achievements_pipeline.upstream.identity.mailmap import Mailmap
from achievements_pipeline.views import earned, health, standings
from achievements_pipeline.views import explain as explaining

T = TypeVar("T")
Members = Collection[int] | None


def _registry(left_out: Iterable[str] = ()) -> Registry:
    return Registry.of(Settings(skip_sources=tuple(left_out)))


def find_source(typed: str) -> Source:
    return _registry().find(typed)


def chosen_sources(named: Iterable[str], left_out: Iterable[str] = ()) -> list[Source]:
    return _registry(left_out).chosen(named)


def dated_grants(db: Database, achievement: Achievement, members: Members = None) -> Select:
    return earned.dated_grants(db, _registry(), achievement, members)


def earned_dates(
    db: Database, achievement: Achievement, members: Members = None
) -> dict[tuple[int, int], date]:
    return earned.earned_dates(db, _registry(), achievement, members)


def load_earned(
    db: Database, achievement: Achievement, members: Members = None
) -> dict[tuple[int, int], date]:
    return standings.load_earned(db, _registry(), achievement, members)


def data_json(hall: Hall) -> str:
    return data_file(hall, Annals()).decode()


def stale_grants(db: Database, slugs: Iterable[str]) -> dict[str, int]:
    return health.stale_grants(db, _registry(), slugs)


def explain(
    db: Database, member: Member, slug: str | None = None, left_out: Collection[str] = ()
) -> explaining.Explanation:
    return explaining.explain(db, _registry(_registry().sources.keys() & left_out), member, slug)


def add_missing(
    support: Comparison, run: Run, batch_size: int, members: Members = None, *, left_to_sensor: bool = False
) -> set[int]:
    return backfill.add_missing(support, run, batch_size, members, left_to_sensor=left_to_sensor)


unit_of = BOOST.unit_of


class Signatures(signatures.Signatures):
    def store(
        self,
        identities: Iterable[Identity],
        origin: signatures.SignedIn,
        repository_id: int | None = None,
        mailmap: Mailmap | None = None,
    ) -> dict[Identity, int]:
        return self.add(identities, origin, repository_id, mailmap)


# These wait for no achievement's lock. A released caller may be in a transaction that the holder waits for.
def resolve_members(db: Database, settings: Settings) -> None:
    with carrying_invalidations(db, with_decisions(db)):
        resolving.resolve_members(db, settings)


def _carrying_invalidations(importing: Callable[..., T]) -> Callable[..., T]:
    @wraps(importing)
    def released(db: Database, *arguments: Any, **options: Any) -> T:
        with (
            db.lock(signatures.UPSTREAM_LOCK),
            db.transaction(),
            carrying_invalidations(db, with_decisions(db)),
        ):
            return importing(db, *arguments, **options)

    return released


import_members = _carrying_invalidations(resolving.import_members)
import_posts = _carrying_invalidations(posts.import_posts)
import_reviews = _carrying_invalidations(reviews.import_reviews)

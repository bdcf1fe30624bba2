"""Puts the site's files together: those of members, of releases and years, and the shared ones."""

import functools
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.pages.artwork import Artwork
from achievements_pipeline.pages.cache import Made, PageCache, digest
from achievements_pipeline.pages.changes import PageChanges
from achievements_pipeline.pages.folder import File, Folder
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.look import look_of
from achievements_pipeline.pages.members import MemberPages
from achievements_pipeline.pages.periods import PeriodPage, with_people, year_pages
from achievements_pipeline.pages.rankings import Places
from achievements_pipeline.pages.renderer import Renderer
from achievements_pipeline.queries.granted import GrantReader
from achievements_pipeline.queries.thanks import Contributor, NewRank
from achievements_pipeline.rules.trends import Trends
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


def update(db: Database, folder: Folder, settings: Settings) -> tuple[int, str, Trends]:
    """Fill the folder in the caller's snapshot. Return the members' number, where to contribute, trends."""
    registry = Registry.of(settings).within(db)
    history = History(db, registry, settings)
    reader, places = GrantReader(db, registry, history.calendar), Places(db, registry, history.addresses)
    order = {member_id: n for n, member_id in enumerate(places.names, 1) if member_id in places.standings}
    look, issuer = look_of(settings, registry.programme, places.badges.values(), history.issues_url), None
    if settings.signing_key:
        from achievements_pipeline.pages.credentials import Issuer  # slow to import

        issuer = Issuer(db, settings, history)
    artwork = Artwork(look, history.community)
    renderer = Renderer(history, places, look, artwork, issuer)

    new_rank = functools.cache(NewRank)

    def periods(pages: Sequence[PeriodPage], kind: str) -> Iterator[File]:
        later = {each.follows: each for each in pages}
        for n, page in enumerate(pages):
            neighbours = (None if page.follows is None else pages[page.follows], later.get(n))
            made_from = digest(page, [each and (each.page, each.title) for each in neighbours])
            if page.key not in cache.changed_periods and cache.intact(page.key, made_from):
                yield page.page, None
                continue
            people = [
                Contributor(
                    who, places.names[who], first, _interned(counts), tuple(new_rank(*each) for each in ranks)
                )
                for who, first, (counts, ranks, _) in cache.parts(page.key)
            ]
            people.sort(key=lambda each: (order.get(each.id, 0), each.name))
            yield renderer.period(kind, page, neighbours, people, order)
            cache.note(page.key, made_from, Made([page.page], None))

    def files() -> Iterator[File]:
        yield from artwork.assets()
        yield from MemberPages(reader, history, places, changes, cache, renderer)
        sizes = cache.sizes()
        history.releases, history.years = (
            with_people(history.releases, history.calendar, sizes),
            year_pages(sizes),
        )
        yield from periods(history.releases, "Release")
        yield from periods(history.years, "Year")
        rankings = places.rankings(history.community)
        yield from artwork.pictures(rankings, cache)
        yield from issuer.files(rankings) if issuer else ()
        yield from renderer.overviews(rankings)

    with closing(PageCache(folder.cache, folder.stamp)) as cache:
        changes = PageChanges(
            cache,
            reader,
            history,
            places,
            (folder.path.resolve(), settings.commit_url, look, issuer and issuer.public_key),
        )
        folder.fill(files())
        cache.commit(changes.header)
    return len(order), history.contribute_url, history.trends


def _interned(counts: Mapping[str, int]) -> dict[str, int]:
    return {sys.intern(slug): count for slug, count in counts.items()}

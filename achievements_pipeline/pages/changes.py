"""Works out whose pages must be made again. Anything that all pages rest on makes that everyone's."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from achievements_pipeline.pages.cache import Made, PageCache, digest
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.member_work import Summary
from achievements_pipeline.pages.rankings import Places
from achievements_pipeline.queries.granted import GrantReader
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import Changes, Cursor

_grant, _run = t.grants.c, t.sync_runs.c


class PageChanges:
    """Compares the database with what the cache was made from."""

    def __init__(
        self,
        cache: PageCache,
        reader: GrantReader,
        history: History,
        places: Places,
        settings: object,
    ) -> None:
        self._cache, self._history, self._places, db = cache, history, places, reader.db
        sources = [reader.registry.behind(each.slug) for each in history.finder.achievements]
        basis = (
            *(settings, history.community, history.url, history.gaps),
            *(history.kinds, history.finder.achievements, places.badges, sorted(reader.apart)),
            *(history.wording.censor.state, history.wording.homes, history.calendar.aliases),
            [(each.rule, each.scope(db)) for each in sources if each and each.per != "release"],
            [each.rule for each in sources if each],
            bool(history.releases),
        )
        # A database that was rebuilt, or restored from a backup, lacks the run that the cache saw last.
        runs = sa.select(_run.id, _run.started_at).order_by(_run.id.desc()).limit(1)
        last_run = db.execute(runs).first()
        walked = db.execute(sa.select(t.repositories.c.walked).order_by(t.repositories.c.id))
        before = cache.header or {}
        changes = Changes(db, basis, Cursor(*before["cursor"]) if before else None)
        self.header = {
            "cursor": changes.now,
            "run": [last_run and last_run.id, digest(last_run)],
            "releases": [
                digest(*two) for two in zip(history.calendar.versions, history.releases, strict=True)
            ],
            "walked": digest(*walked),
            "today": history.today.toordinal(),
        }
        self.touched: set[int] = set()
        """The members whose contributions have changed."""
        self._has_new_release = False
        if (
            changes.is_everything
            or digest(db.execute(runs.where(_run.id == before["run"][0])).first()) != before["run"][1]
            or self.header["releases"][: len(before["releases"])] != before["releases"]  # type: ignore[index]
            or history.today.toordinal() < before["today"]
        ):
            cache.clear()
        else:
            self.touched = changes.touched_members()
            self._has_new_release = any(self.header[name] != before[name] for name in ("releases", "walked"))

        self.grants: Counter[int] = Counter()
        """The valid grants of everyone who may be shown, and has any or stands on a board."""
        self.grants.update(dict.fromkeys(places.standings, 0))
        self._own: defaultdict[int, int] = defaultdict(int)
        pair = _grant["achievement_id", "user_id"]
        totals = sa.select(*pair, sa.func.count(), sa.func.sum(_grant.id)).where(_grant.is_valid)
        for achievement_id, member_id, count, ids in db.execute(totals.group_by(*pair)):
            if member_id in places.names:
                self.grants[member_id] += count
                self._own[member_id] ^= hash((achievement_id, count, ids))
        for source in (each for each in sources if each and not each.contributions):
            for (member_id, key), facts in reader.from_elsewhere(source).items():
                self._own[member_id] ^= int(digest(source.slug, key, facts), 16)

    def made_from(self, member_id: int) -> str:
        """Sum up all that a member's files rest on, but for their contributions."""
        history = self._history
        standings = [
            (each.badge.id, each.count, [tier.id for tier in each.held], sorted(each.barred))
            for _, each in self._places.standings.get(member_id, ())
        ]
        return digest(
            *(self._places.names[member_id], history.addresses.names.get(member_id)),
            *(history.profile_links.get(member_id), standings, self._own[member_id]),
            sorted((tier_id, at.toordinal()) for tier_id, at in history.awarded_at[member_id].items()),
        )

    def unchanged(self, member_id: int) -> Made | None:
        """Return what was made for a member who was not touched, if that still holds."""
        made = self._cache.intact(str(member_id), self.made_from(member_id))
        return None if made and self._has_new_release and Summary(*made.summary).is_waiting else made

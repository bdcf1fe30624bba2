"""The baseline: our imitation of how the site's engine works, and not that engine.

It walks ORM objects in Python, inserts grants in bulk by the thousand, and asks a few queries for each pair.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.automap import automap_base
from sqlalchemy.orm import Session

from achievements_pipeline.boost.catalogue import SUB_LIBRARIES
from achievements_pipeline.store.columns import now


class Baseline:
    """One session with the site's tables mapped as classes, every column loaded as Django would."""

    def __init__(self, url: str) -> None:
        engine = sa.create_engine(url, poolclass=sa.NullPool)
        base = automap_base()
        base.prepare(autoload_with=engine, generate_relationship=lambda *_, **__: None)
        self.model = base.classes
        self.session = Session(engine.connect(), expire_on_commit=False)

    def _walk(self, query: sa.Select) -> Any:
        return self.session.execute(query.execution_options(yield_per=2000))

    def _evidence(self, slug: str) -> Iterator[tuple[Any, str, Any]]:
        m = self.model
        user, library, shipped = m.users_user, m.libraries_library, m.libraries_libraryversion
        if slug in ("code-commits", "documentation"):
            commit, author = m.libraries_commit, m.libraries_commitauthor
            rows = sa.select(commit, author, user).where(
                commit.author_id == author.id, author.user_id == user.id
            )
            if slug == "documentation":
                rows = rows.where(commit.docs_files_changed > 0, ~commit.is_merge)
            yield from ((member, row.sha, row) for row, _, member in self._walk(rows))
            return
        if slug == "library-authoring":
            link = m.libraries_library_authors
            rows = sa.select(user, library, library, sa.null()).where(link.library_id == library.id)
        else:
            link = m[
                f"libraries_libraryversion_{'authors' if slug == 'library-versioning' else 'maintainers'}"
            ]
            rows = sa.select(user, library, shipped, m.versions_version).where(
                link.libraryversion_id == shipped.id,
                shipped.library_id == library.id,
                shipped.version_id == m.versions_version.id,
            )
        for member, its_library, row, version in self._walk(rows.where(link.user_id == user.id)):
            key = its_library.key or f"library-{its_library.id}"
            if key in SUB_LIBRARIES:
                continue
            if slug != "library-versioning":
                yield member, key, its_library
            elif version.full_release or version.beta:
                yield member, f"{key}@{version.name}", row

    def backfill(self) -> None:
        """Sweep the five large sources, then recalculate each changed pair."""
        m, session, changed = self.model, self.session, set()
        grant = m.badges_userachievement
        kinds = {kind.model: kind.id for kind in session.scalars(sa.select(m.django_content_type))}
        for slug in (
            "library-authoring",
            "library-maintenance",
            "library-versioning",
            "code-commits",
            "documentation",
        ):
            achievement = session.scalars(sa.select(m.badges_achievement).filter_by(slug=slug)).one()
            stored = sa.select(grant.user_id, grant.dedup_info).filter_by(achievement_id=achievement.id)
            seen, new = {tuple(row) for row in session.execute(stored)}, []
            for member, key, row in self._evidence(slug):
                if member.is_active and (member.id, key) not in seen:
                    seen.add((member.id, key))
                    changed.add((member.id, achievement.id))
                    kind = kinds[type(row).__name__.partition("_")[2]]
                    new.append(
                        {
                            "user_id": member.id,
                            "dedup_info": key,
                            "source_object_id": row.id,
                            "source_content_type_id": kind,
                        }
                    )
            usual = {
                "source_type": "automatic",
                "is_valid": True,
                "grant_notes": "",
                "invalidation_notes": "",
            }
            objects = (
                grant(achievement_id=achievement.id, created_at=now(), **usual, **fields) for fields in new
            )
            while batch := list(islice(objects, 1000)):
                session.add_all(batch)
                session.commit()
        for pair in changed:
            self._recalculate_pair(*pair)

    def recalculate(self) -> None:
        """Recalculate every pair, one at a time."""
        grant = self.model.badges_userachievement
        for pair in self.session.execute(sa.select(grant.user_id, grant.achievement_id).distinct()).all():
            self._recalculate_pair(*pair)

    def _recalculate_pair(self, user_id: int, achievement_id: int) -> None:
        m, session = self.model, self.session
        session.get(m.badges_achievement, achievement_id, populate_existing=True)
        valid = {"user_id": user_id, "achievement_id": achievement_id, "is_valid": True}
        count = session.scalar(
            sa.select(sa.func.count()).select_from(m.badges_userachievement).filter_by(**valid)
        )
        for badge in session.scalars(
            sa.select(m.badges_badge).filter_by(achievement_id=achievement_id)
        ).all():
            held = session.scalars(
                sa.select(m.badges_userbadge).filter_by(user_id=user_id, badge_id=badge.id)
            ).all()
            for tier in session.scalars(
                sa.select(m.badges_badgetier).filter_by(badge_id=badge.id, is_active=True)
            ).all():
                if tier.threshold <= count and all(award.tier_id != tier.id for award in held):
                    unused = {"revocation_notes": "", "revocation_source": ""}
                    session.add(
                        m.badges_userbadge(
                            user_id=user_id, badge_id=badge.id, tier_id=tier.id, awarded_at=now(), **unused
                        )
                    )
                    session.flush()
        session.commit()

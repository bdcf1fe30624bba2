"""What the upstream tables have been filled from. Two such notes tell what came in between."""

import json
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


@dataclass(frozen=True)
class Known:
    """The state at one moment. On the site, which does the reading itself, it is empty."""

    repositories: list[int] = field(default_factory=list)
    """By id, which outlives a move."""
    locations: list[str] = field(default_factory=list)
    """Of files, archives and forges."""
    last_member: int = 0
    last_signature: int = 0

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def parse(cls, text: str) -> "Known":
        """Read what `str` gave."""
        return cls(**json.loads(text))

    @classmethod
    def today(cls, db: Database) -> "Known":
        """Note the present state."""
        if not db.host.reads_inputs:
            return cls()
        own = t.repositories.c.id
        has_rows = (sa.exists().where(each.c.repository_id == own) for each in (t.commits, t.versions))
        locations = sa.union(
            *(sa.select(each.c.file) for each in (t.posts, t.reviews)),
            sa.select(t.bookmarks.c.location),
            sa.select(t.checkpoints.c.location).where(
                t.checkpoints.c.location.not_in(sa.select(t.repositories.c.location))
            ),
        )
        return cls(
            sorted(db.execute(sa.select(own).where(sa.or_(*has_rows))).scalars()),
            sorted(db.execute(locations).scalars()),
            *(db.scalar(sa.select(sa.func.max(each.c.id))) or 0 for each in (t.members, t.signatures)),
        )

"""Who or what started a piece of work, as the journal records it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from achievements_pipeline.store.database import Database

Trigger = Literal["command", "admin", "pipeline"]
Starter = Literal["cli", "ui", "schedule", "sensor"]


@dataclass(frozen=True)
class Origin:
    """The provenance of a run or of a moderator's act."""

    trigger: Trigger = "command"
    started_by: Starter = "cli"
    actor: str = ""
    dagster_run_id: str = ""

    def member_id(self, db: Database) -> int | None:
        """Return the member whom the host's own `*_by` columns name for the actor."""
        return db.host.account_of(db, self.actor)


@dataclass(frozen=True)
class Cause:
    """Why badges change: the origin, a person's note, and the logged run behind each member's change."""

    origin: Origin
    note: str = ""
    run_of: Mapping[int, int] = field(default_factory=dict)
    run_of_gain: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """By member and tier, where several runs added to a member's count before the badge step came."""

    def run_behind(self, member_id: int, tier_id: int) -> int | None:
        """Return the run that explains a change of this rank, if one does."""
        return self.run_of_gain.get((member_id, tier_id)) or self.run_of.get(member_id)

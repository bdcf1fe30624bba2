"""The one shape of evidence, and the source that gives it.

A source's evidence is the one statement of what it supports: backfill, reconcile, explain and the pages
all read it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from keyword import iskeyword
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.rules.declared.kinds import KINDS
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS, Rule
from achievements_pipeline.store.database import Database, Select

Condition = sa.ColumnElement[bool]
"""On the contributions and their signatures."""


class Evidence(NamedTuple):
    """A member did a piece of work. The key names the work, not its row, and may be given many times."""

    member_id: int
    key: str
    row_id: int | None
    date: date | None


# The names of our other assets, steps and jobs, and those that Dagster keeps for itself.
_TAKEN = frozenset(
    """libraries achievement_backfill hall_of_fame release_completed
    decisions begin_decisions carry_out_decisions
    badge_step begin_badge_step preview_reconcile foresee_reconcile undo undo_run preview_undo foresee_undo
    release_tasks refresh_release_data update_authors_and_maintainers update_commits backfill_achievements
    award_pending_pairs award_pending_badges recalculate recalculate_badges reconcile reconcile_achievements
    arg_dict bool conf config context dict float input input_arg_dict int meta output output_arg_dict str type
    """.split()  # noqa: SIM905
).union(*(kind.reads for kind in KINDS.values()))

Finder = Callable[[Database], Select | Iterable[Evidence]]


@dataclass(frozen=True)
class Source:
    """Where an achievement's automatic grants come from."""

    slug: str
    reads: tuple[str, ...]
    """The upstream assets that fill its tables."""
    points_at: str
    """The Django model of the evidence's row, as `app_label.model`. Empty where there is no such row."""
    description: str
    find: Finder
    rule: Rule | None = None
    """The declared rule that it applies."""
    doubts: Callable[[Database], list[str]] = lambda _: []
    """Words what looks wrong in its rule, for warnings."""
    contributions: Callable[[Database, Condition], Select] | None = None
    """Where those are all that it reads: the ones that it matches, as `matching` selects them."""
    find_among: Callable[[Database, Condition], Select | Iterable[Evidence]] | None = None
    """There, the evidence that some of them give."""
    scope: Callable[[Database], object] = lambda _: None
    """There, all else that decides its evidence."""

    @staticmethod
    def of(slug: str, find: Finder, *, reads: tuple[str, ...], points_at: str) -> "Source":
        """Make a source of a function, whose docstring says what earns a grant."""
        return Source(slug, reads, points_at, find.__doc__ or "", find)

    @property
    def is_of_commits(self) -> bool:
        """Whether its work, or what it groups, has the keys of commits."""
        return self.rule.kind in COMMIT_KINDS if self.rule else self.points_at == "libraries.commit"

    @property
    def follows_changes(self) -> bool:
        """Whether its evidence changes only with the contributions. A file's row also waits for its date."""
        return self.contributions is not None and not (self.rule and self.rule.kind == "file")

    @property
    def per(self) -> str:
        """What one grant stands for, if that is not a piece of work."""
        return self.rule.per if self.rule else ""

    @property
    def asset_name(self) -> str:
        """The key of the source's Dagster asset."""
        name = self.slug.replace("-", "_")
        return f"{name}__grants" if self.rule and (name in _TAKEN or iskeyword(name)) else name

    def evidence(self, db: Database, which: Condition | None = None) -> sa.FromClause:
        """Return the evidence as a table with the columns of `Evidence`, inactive members included.

        A source that can will look only at the contributions that `which` selects.
        """
        found = self.find_among(db, which) if self.find_among and which is not None else self.find(db)
        if isinstance(found, sa.Select):
            named = zip(found.selected_columns, Evidence._fields, strict=True)
            return found.with_only_columns(*(column.label(name) for column, name in named)).subquery()
        kinds = (sa.Integer(), sa.Text(), sa.BigInteger(), sa.Date())
        return db.inline(dict(zip(Evidence._fields, kinds, strict=True)), list(found))

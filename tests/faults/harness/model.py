"""The rules of grants and badges in plain Python. It imports nothing of the product's."""

from collections import Counter
from typing import NamedTuple

RANKS = ("bronze", "silver", "gold", "platinum", "diamond")


class Grant(NamedTuple):
    member: int
    key: str
    is_manual: bool = False


class Tier(NamedTuple):
    rank: str
    threshold: int
    edition: int
    """How many tiers this rank had before."""


class Model:
    """One achievement with one source and one badge."""

    def __init__(self, thresholds):
        self.evidence = set()
        self.inactive = set()
        self.grants = {}  # whether each is valid
        self.ladder = {rank: Tier(rank, n, 0) for rank, n in zip(RANKS, thresholds, strict=True)}
        self.badges = {}  # "held", "cascade" or "manual", by member and tier
        self.pending = set()

    def counts(self):
        return Counter(grant.member for grant, is_valid in self.grants.items() if is_valid)

    def tiers(self, member, state):
        return [tier for (whose, tier), stands in self.badges.items() if (whose, stands) == (member, state)]

    def everyone(self):
        return {grant.member for grant in self.grants} | {member for member, _ in self.badges} | self.pending

    def supported(self):
        return {grant for grant in self.evidence if grant.member not in self.inactive}

    # Badges

    def award(self, member):
        count = self.counts()[member]
        highest = max((RANKS.index(tier.rank) for tier in self.tiers(member, "held")), default=-1)
        barred = {tier.rank for tier in self.tiers(member, "manual")}
        for rank, tier in self.ladder.items():
            row = self.badges.get((member, tier))
            is_due = row == "cascade" or (row is None and RANKS.index(rank) > highest)
            if is_due and count >= tier.threshold and rank not in barred:
                self.badges[member, tier] = "held"

    def recalculate(self, members):
        for member in members:
            for tier in self.tiers(member, "held"):
                if tier in self.ladder.values() and self.counts()[member] < tier.threshold:
                    self.badges[member, tier] = "cascade"
            self.award(member)
            self.pending.discard(member)

    def award_pending(self):
        while self.pending:
            self.award(self.pending.pop())

    # Runs

    def backfill(self):
        """Return how many grants were added."""
        missing = self.supported() - self.grants.keys()
        self.grants |= dict.fromkeys(missing, True)
        self.pending |= {grant.member for grant in missing}
        return len(missing)

    def reconcile(self, member, allow_empty, allow_shrink):
        """Return how many grants were added and removed, or None for a refusal."""
        automatic = {grant for grant, is_valid in self.grants.items() if is_valid and not grant.is_manual}
        stale = automatic - self.supported()
        if stale and not self.supported():
            if not allow_empty:
                return None
        elif len(stale) > max(20, len(automatic) / 4) and not allow_shrink:
            return None
        missing = {grant for grant in self.supported() - self.grants.keys() if member in (None, grant.member)}
        stale = {grant for grant in stale if member in (None, grant.member)}
        self.grants = {g: valid for g, valid in self.grants.items() if g not in stale}
        self.grants |= dict.fromkeys(missing, True)
        self.recalculate([member] if member else self.everyone())
        return len(missing), len(stale)

    # A person's decisions

    def set_grant(self, grant, is_valid):
        self.grants[grant] = is_valid
        self.recalculate([grant.member])

    def set_rank(self, member, rank, old, new):
        for tier in self.tiers(member, old):
            if rank in (None, tier.rank):
                self.badges[member, tier] = new
        self.recalculate([member])

    def set_thresholds(self, thresholds):
        for member in self.everyone():
            self.award(member)
        for rank, threshold in thresholds.items():
            if threshold != self.ladder[rank].threshold:
                self.ladder[rank] = Tier(rank, threshold, self.ladder[rank].edition + 1)
        for member in self.everyone():
            self.award(member)

    def merge(self, keep, other):
        """An invalidation of a piece of work, or a revocation of a rank, holds for the merged member."""
        self.evidence = {g._replace(member=keep) if g.member == other else g for g in self.evidence}
        for grant in [grant for grant in self.grants if grant.member == other]:
            moved = grant._replace(member=keep)
            self.grants[moved] = self.grants.pop(grant) and self.grants.get(moved, True)
        for member, tier in [row for row in self.badges if row[0] == other]:
            states = (self.badges.pop((member, tier)), self.badges.get((keep, tier)))
            self.badges[keep, tier] = next(
                state for state in ("manual", "held", "cascade") if state in states
            )
        for rank in {tier.rank for tier in self.tiers(keep, "manual")}:
            self.badges |= {(keep, tier): "manual" for tier in self.tiers(keep, "held") if tier.rank == rank}
        self.pending.discard(other)
        self.recalculate([keep])

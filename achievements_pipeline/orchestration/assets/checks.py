"""The asset checks. They run inside their asset's step, which costs no further step, and never repair."""

from collections.abc import Mapping, Sequence

import dagster as dg

from achievements_pipeline.orchestration.job_names import with_job_names
from achievements_pipeline.readers.upstreams import Size
from achievements_pipeline.rules.shrinkage import is_shrinkage
from achievements_pipeline.text import counted

CheckedResult = dg.MaterializeResult[None] | dg.AssetCheckResult

READ_CLEANLY = "read_cleanly"
NOT_SHRUNKEN = "not_empty_or_shrunken"
NO_STALE_GRANTS = "no_stale_grants"
BADGES_AGREE = "badges_agree_with_counts"

_DESCRIPTIONS = {
    READ_CLEANLY: "Every repository, pin, metadata file and CSV file could be read.",
    NOT_SHRUNKEN: "The table has rows, and has not lost over a quarter of them since the last run.",
    NO_STALE_GRANTS: "No grant has lost its evidence. Only a person's reconcile removes one that has.",
    BADGES_AGREE: "Every member's ranks are those that their count of valid grants earns.",
}


def specs(asset: str, *names: str) -> list[dg.AssetCheckSpec]:
    """Declare an asset's checks."""
    return [dg.AssetCheckSpec(name, asset=asset, description=_DESCRIPTIONS[name]) for name in names]


def results(findings: Mapping[str, Sequence[str]], *, severe: str = "") -> list[dg.AssetCheckResult]:
    """Pass each check that found nothing. Any other warns or, if it is the `severe` one, shows red."""
    return [
        dg.AssetCheckResult(
            check_name=name,
            passed=not found,
            severity=dg.AssetCheckSeverity.ERROR if name == severe else dg.AssetCheckSeverity.WARN,
            metadata={"findings": dg.MetadataValue.text(with_job_names("\n".join(found)))} if found else None,
        )
        for name, found in findings.items()
    ]


def size_findings(name: str, reading: Size, *, may_be_empty: bool) -> list[str]:
    """Word an empty or shrunken upstream."""
    before = reading.rows_before or 0
    if is_shrinkage(before - reading.rows, before) or (before and not reading.rows):
        return [f"The upstream {name} shrank from {before:,} rows to {reading.rows:,}. No grant was removed."]
    return [] if reading.rows or may_be_empty else [f"The upstream {name} is empty."]


def stale_findings(stale: Mapping[str, int]) -> list[str]:
    """Word the grants that await a reconcile."""
    listed = ", ".join(f"{count:,} of {slug}" for slug, count in stale.items())
    return (
        [f"Some grants have lost their evidence ({listed}); preview `achievements reconcile`."]
        if stale
        else []
    )


def disagreement_findings(pairs: Mapping[str, int]) -> list[str]:
    """Word the pairs that await a recalculation."""
    listed = ", ".join(f"{counted(count, 'member')} in {slug}" for slug, count in pairs.items())
    said = f"Badges disagree with counts or revocations for {listed}; run `achievements recalculate`."
    return [said] if pairs else []

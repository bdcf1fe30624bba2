"""The upstream assets that exist only where an achievement is declared from them."""

from achievements_pipeline.orchestration.assets.upstream import find_members, upstream_asset
from achievements_pipeline.orchestration.options import ReleaseOptions
from achievements_pipeline.orchestration.step import Step
from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.upstream.files.declared import import_files
from achievements_pipeline.upstream.git.tags import import_tags


@upstream_asset(deps=["authors"], kind="git", optional=True)
def tags(step: Step, release: ReleaseOptions) -> list[str]:
    """One row for each release with an annotated tag, and each achievement that is declared from tags."""
    warnings = import_tags(step.db, release.survey(step.settings), step.settings)
    find_members(step)
    return warnings


@upstream_asset(deps=["authors"], kind="csv", optional=True)
def files(step: Step, release: ReleaseOptions) -> list[str]:
    """One row for each person in each row of the files that achievements are declared from."""
    warnings = import_files(step.db, programme_of(step.settings).rules, step.settings)
    find_members(step)
    return warnings


DECLARED_ASSETS = {"tags": tags, "files": files}

"""Whole commands on SQLite, beside plain git and a bare import of Dagster."""

import json
import sqlite3
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.survey import survey_repositories
from achievements_pipeline.settings import Settings, load_settings
from benchmarks.data import invent_repositories
from benchmarks.measuring import ACHIEVEMENTS, PROJECT, cost, verdict

_TIMES_FOR_A_START = 9


def run(
    repository: Path | None, config: Path | None, reviews: Path | None, rounds: int, scratch: Path
) -> None:
    """Measure and print."""
    repository = (repository or invent_repositories(scratch / "repositories")).resolve()
    settings = load_settings(config, use_variables=False)
    opened = survey_repositories([str(repository)], settings).repositories.values()
    achievements = [ACHIEVEMENTS, *(["--config", config] if config else [])]
    release = [*achievements, "release", "--repo", repository, *(["--reviews", reviews] if reviews else [])]

    plan = write_plan(scratch, settings, opened)

    turns = []
    for turn in range(rounds):
        home = scratch / f"home-{turn}"
        own = {"ACHIEVEMENTS_HOME": home, "ACHIEVEMENTS_DATABASE_URL": f"sqlite:///{home}/bench.db"}
        git = sum(
            cost(["git", "-C", r.git.folder, "log", "--name-only", "--no-renames", *r.tips]).seconds
            for r in opened
        )
        releases = (*cost(release, **own)[:2], cost(release, **own).seconds)
        idle = cost([sys.executable, "-m", "benchmarks.idle", plan, home / "dagster"], folder=PROJECT)
        bare = cost([sys.executable, "-m", "benchmarks.bare", plan, home / "bare"], folder=PROJECT)
        turns.append((git, *releases, idle.seconds, bare.seconds))
    git, first, megabytes, repeat, nothing, least = (
        sorted(column)[rounds // 2] for column in zip(*turns, strict=True)
    )
    print(f"Whole commands on SQLite, {len(opened)} repositories")
    print(
        f"  serial git log {git:.1f} s, first release {first:.1f} s, release with nothing new {repeat:.1f} s"
    )
    verdict("first release, over git log", first / git, most=2)
    print(f"  its floor, a bare release: {least:.1f} s, {least / git:.2f}x")
    verdict("first release, peak memory", megabytes, most=400, unit=" MB")
    verdict("release with nothing new, over git log", repeat / git, most=0.6)
    verdict(f"the same, above a job that does nothing ({nothing:.1f} s)", repeat - nothing, most=1, unit=" s")

    dagster = cost([sys.executable, "-c", "import dagster"], times=_TIMES_FOR_A_START).seconds
    print(f"  import dagster {dagster:.2f} s")
    for command in ("--help", "log", "leaderboard"):
        seconds = cost([*achievements, command], times=_TIMES_FOR_A_START, **own).seconds
        verdict(f"{command} ({seconds:.2f} s), over import dagster", seconds / dagster, most=0.5)

    with closing(sqlite3.connect(home / "bench.db")) as connection:
        connection.executescript("DELETE FROM badges_userbadge; DELETE FROM badges_userachievement")
    backfill = cost([*achievements, "backfill"], **own).seconds
    report = cost([*achievements, "report", "--out", scratch / "pages"], **own).seconds
    verdict(f"report ({report:.1f} s), over the first backfill ({backfill:.1f} s)", report / backfill, most=1)


def write_plan(folder: Path, settings: Settings, opened: Iterable[Repository]) -> Path:
    """Write what the idle job and the bare release are to do."""
    repositories = [(str(each.git.folder), each.tips) for each in opened if each.tips]
    plan = {"steps": _steps_of_a_release(settings), "repositories": repositories}
    (file := folder / "plan.json").write_text(json.dumps(plan))
    return file


def _steps_of_a_release(settings: Settings) -> list[tuple[str, list[str], list[str]]]:
    graph = build_definitions(settings).resolve_job_def("release_tasks").asset_layer.asset_graph
    registry = Registry.of(settings)
    skipped = {each.asset_name for each in registry.sources.values() if each not in registry.chosen()}
    nodes = (graph.get(key) for key in graph.executable_asset_keys if key.path[0] not in skipped)
    return [
        (n.key.path[0], [key.path[0] for key in n.parent_keys], [c.name for c in n.check_keys]) for n in nodes
    ]

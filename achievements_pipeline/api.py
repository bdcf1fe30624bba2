"""The Python API, over which the commands are a skin. Import its names from `achievements_pipeline`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from achievements_pipeline.alerts import send_alert
from achievements_pipeline.decisions.hidden import hiding_doubts, require_known_hidings
from achievements_pipeline.engine.badges.plan import Recalculation
from achievements_pipeline.engine.declarations import Followed, follow_programme
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.read_runs import LogEntry
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.locations import public_address
from achievements_pipeline.orchestration.listener import Listener, Recorder
from achievements_pipeline.people.directory import find_member
from achievements_pipeline.queries import explain as explaining
from achievements_pipeline.queries import thanks as thanking
from achievements_pipeline.queries.leaderboard import Leaderboard, leaderboards
from achievements_pipeline.queries.roles import RoleList, role_list, standing_on
from achievements_pipeline.queries.shown import listed, worded_catalogue
from achievements_pipeline.queries.status import Status, load_status
from achievements_pipeline.queries.trends import trends as read_trends
from achievements_pipeline.readers import SITE_READS_NOTHING
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.rules.roles import roles_of
from achievements_pipeline.rules.trends import Trends
from achievements_pipeline.settings import FILE_SETTINGS, Settings, anchored_repository
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.session import open_for
from achievements_pipeline.text import printable


@dataclass(frozen=True)
class Sweep:
    """What a release or a backfill did."""

    entries: tuple[LogEntry, ...]
    """One for each source, as `achievements log` shows it."""
    awarded: Recalculation
    warnings: tuple[str, ...]
    is_daemon_running: bool
    """Whether a sensor is there to take the pairs that were left to it."""

    @property
    def added(self) -> int:
        """The number of new grants."""
        return sum(entry.added for entry in self.entries)


class SweepError(PipelineError):
    """A release or a backfill failed. A source that fails does not cost the others, whose work is kept."""

    def __init__(self, failure: str, sweep: Sweep) -> None:
        super().__init__(failure)
        self.sweep = sweep

    def __reduce__(self) -> tuple[type["SweepError"], tuple[str, Sweep]]:
        """Let it come back from a worker process."""
        return type(self), (str(self), self.sweep)


@contextmanager
def open_database(settings: Settings, *, writable: bool = False) -> Iterator[Database]:
    """Open a session, for a `with` block. A writable one first brings the database up to the settings."""
    with open_for(settings, writable=writable) as db:
        if writable:
            follow_programme(db, programme_of(settings), Origin())
        yield db


def release(
    settings: Settings,
    *,
    repositories: Iterable[str | Path] | Path = (),
    actor: str = "",
    listener: Listener | None = None,
    **files: str | Path | None,
) -> Sweep:
    """Read the repositories and files, then backfill. Any that are given here replace the settings' own."""
    if unknown := files.keys() - FILE_SETTINGS:
        raise TypeError(f"release() got an unexpected keyword argument '{min(unknown)}'")
    located = [anchored_repository(location, Path.cwd()) for location in _listed(repositories)]
    paths = {kind: str(Path(path).resolve()) for kind, path in files.items() if path}
    if located or paths:
        _refuse_site(settings)
    with _alerting(settings, "release_tasks", listener), open_for(settings, writable=True) as db:
        if db.host.reads_inputs and not (located or paths or settings.names_input):
            raise UsageError("There is nothing to read; run `achievements init PATH_OR_URL`, or pass --repo.")
    if any(public_address(location) != location for location in located):
        # Dagster records a run's options, and does not record the settings.
        settings, located = settings.model_copy(update={"repositories": tuple(located)}), []
    options = {"release": {"config": {"repositories": located, **dict.fromkeys(FILE_SETTINGS, ""), **paths}}}
    slugs = [source.slug for source in Registry.of(settings).chosen()]
    return _sweep("release_tasks", settings, options, listener, actor=actor, sources=slugs)


def _listed(given: Iterable[str | Path] | Path) -> list[str]:
    return [str(given)] if isinstance(given, str | Path) else list(map(str, given))


def _refuse_site(settings: Settings) -> None:
    """Refuse before a writable session would create our tables there."""
    reads_inputs = True
    # There may be no database yet, and the writable session will say what is wrong with any other.
    with suppress(PipelineError), open_for(settings) as db:
        reads_inputs = db.host.reads_inputs
    if not reads_inputs:
        raise UsageError(SITE_READS_NOTHING)


def backfill(
    settings: Settings,
    *,
    sources: Iterable[str] = (),
    batch_size: int | None = None,
    run_async: bool = False,
    automated: bool = False,
    actor: str = "",
    listener: Listener | None = None,
) -> Sweep:
    """Add the grants that these sources, or all, support and the database lacks, and award their badges."""
    if batch_size is not None and batch_size < 1:
        raise UsageError("batch_size must be at least 1.")
    named = _listed(sources)
    slugs = [source.slug for source in Registry.of(settings).chosen(named)]
    with _alerting(settings, "backfill_achievements", listener), open_for(settings, writable=True):
        pass  # so that a database that cannot be used gets one sentence, and no failed run
    config = {"sources": slugs if named else [], "batch_size": batch_size or 0, "run_async": run_async}
    options = {"backfill": {"config": config}}
    return _sweep(
        "backfill_achievements", settings, options, listener, actor=actor, automated=automated, sources=slugs
    )


@contextmanager
def _alerting(settings: Settings, job: str, listener: Listener | None) -> Iterator[None]:
    """Alert of a failure of which Dagster has no record."""
    try:
        yield
    except PipelineError as error:
        for warning in send_alert(settings, f"{job} failed", str(error)):
            Recorder(listener).warning(warning)
        raise


def _sweep(
    job: str, settings: Settings, options: Mapping[str, Any], listener: Listener | None, **how: Any
) -> Sweep:
    from achievements_pipeline.orchestration.launch import run_job  # Dagster takes a second to import

    heard = Recorder(listener)
    with _alerting(settings, job, listener):
        finished = run_job(job, settings, heard, {"resources": options}, **how)
    by_ladders = (gain for done in heard.results(Followed) for gain in done.gains)
    sweep = Sweep(
        tuple(heard.results(LogEntry)),
        sum(heard.results(Recalculation), Recalculation(changes=tuple(by_ladders))),
        tuple(heard.warnings),
        finished.is_daemon_running,
    )
    if finished.failure:
        raise SweepError(finished.failure, sweep)
    return sweep


def leaderboard(settings: Settings, *, achievement: str | None = None, limit: int = 10) -> list[Leaderboard]:
    """List the leading members of each badge, or of one achievement's, except hidden and inactive ones."""
    if limit < 1:
        raise UsageError("limit must be at least 1.")
    with open_for(settings) as db:
        require_known_hidings(db, settings)
        programme = programme_of(settings)
        chosen = [worded_catalogue(db, programme).achievement(achievement)] if achievement else None
        return leaderboards(db, chosen or listed(db, programme), limit)


def thanks(
    settings: Settings, release: str | None = None, *, since: date | None = None, until: date | None = None
) -> thanking.Thanks:
    """List who made a release, by default the newest, or what is `unreleased`, or who worked on some days."""
    with open_for(settings) as db:
        require_known_hidings(db, settings)
        return thanking.thanks(
            db, Registry.of(settings), release, since, until, with_logins=settings.link_profiles
        )


def explain(
    settings: Settings, member: str | int, *, achievement: str | None = None
) -> explaining.Explanation:
    """Say why a member has, or does not have, each badge. `member` is an id, an address or a name."""
    with open_for(settings) as db:
        found = find_member(db, str(member))
        registry, today = Registry.of(settings), datetime.now(UTC).date()
        told = explaining.explain(db, registry, found, achievement, commit_url=settings.commit_url)
        declared = () if achievement else roles_of(settings).items()
        return replace(
            told, roles=tuple(standing_on(db, registry, *each, found.id, today) for each in declared)
        )


def roles(settings: Settings, role: str | None = None, *, on: date | None = None) -> list[RoleList]:
    """List who is qualified for each role or for one, who is close, and which holders have lapsed."""
    if not (declared := roles_of(settings)):
        raise UsageError("The settings have no role; add a table such as [roles.voter], with needs.")
    if not (
        chosen := {name: each for name, each in declared.items() if not role or name.lower() == role.lower()}
    ):
        raise UsageError(f"There is no role {printable(role or '')}; choose from {', '.join(declared)}.")
    day = on or datetime.now(UTC).date()
    with open_for(settings) as db:
        return [role_list(db, Registry.of(settings), *each, day) for each in chosen.items()]


def trends(settings: Settings) -> Trends:
    """Count, year by year, the people who were active, were new and stayed, and the absence factor."""
    with open_for(settings) as db:
        return read_trends(db, Registry.of(settings))


def status(settings: Settings) -> Status:
    """Say how the last release ended, whether the next is overdue, and what waits for a person."""
    from achievements_pipeline.people.suggestions import suggest_merges  # no other question needs the readers

    with open_for(settings) as db:
        merges = len(suggest_merges(db, by_name=settings.join_by_name)) if db.host.manages_people else 0
        return load_status(db, settings, merges, hiding_doubts(db, settings))

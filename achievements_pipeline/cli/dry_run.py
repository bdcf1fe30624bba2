"""`achievements backfill --dry-run`: who would earn what, also under rules that were never applied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from achievements_pipeline.cli.output import print_table, say, tell, warn
from achievements_pipeline.cli.session import database
from achievements_pipeline.decisions.sync import sync_decisions
from achievements_pipeline.engine.declarations import Followed
from achievements_pipeline.engine.grants.backfill import BackfillPreview, not_in_catalogue, preview_backfill
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.preview import preview_database, scratch_database
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.readiness import doubts
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import NotSetUpError, PipelineError
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.pipeline import read_all
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.failures import describe_failure
from achievements_pipeline.text import counted

_LEADERS, _LEADERS_OF_A_NAMED_SOURCE = 10, 50


def print_dry_run(settings: Settings, named: Sequence[str]) -> None:
    """Print what a backfill of these sources, or of all, would do."""
    sources = Registry.of(settings).chosen(named)
    with _foreseen(settings) as (db, followed):
        previews, problems = _previews(db, sources, were_named=bool(named))
        for preview in previews:
            _print_earners(db, preview, _LEADERS_OF_A_NAMED_SOURCE if named else _LEADERS)
    _print_totals(previews)
    if followed.gains:
        say(f"Changed ladders would give {counted(len(followed.gains), 'rank')} more.")
    say("This was a dry run: nothing was written.")
    if problems:
        raise PipelineError(" ".join(problems))


@contextmanager
def _foreseen(settings: Settings) -> Iterator[tuple[Database, Followed]]:
    """Give the database as a backfill would find it. Declarations can be tried before there is any."""
    with ExitStack() as opened:
        try:
            stored = opened.enter_context(database(settings))
        except NotSetUpError:
            if not (settings.achievements and settings.names_input):
                raise
            db = opened.enter_context(scratch_database(programme_of(settings)))
            for warning in read_all(db, Inputs(settings, settings.repositories), tell):
                warn(warning)
            for warning in sync_decisions(db, settings, Origin(), write=False).warnings:
                warn(warning)
            yield db, Followed()
        else:
            yield opened.enter_context(preview_database(stored, settings, reading=tell))


def _previews(
    db: Database, sources: Sequence[Source], *, were_named: bool
) -> tuple[list[BackfillPreview], list[str]]:
    previews: list[BackfillPreview] = []
    problems: list[str] = []
    for source in sources:
        try:
            with db.snapshot():
                preview = preview_backfill(db, source)
        except Exception as error:  # a failing source does not cost the others
            problems.append(f"{source.slug} would fail: {describe_failure(error).removesuffix('.')}.")
            continue
        if preview is None:
            (problems.append if were_named else warn)(not_in_catalogue(source))
            continue
        previews.append(preview)
        for doubt in doubts(db, source):
            warn(doubt)
        if preview.refusal:
            problems.append(f"{source.slug} would be refused: {preview.refusal}")
        if preview.manual_grants:
            does = db.host.manual_grants_would(source.slug)
            warn(
                f"{source.slug} already has {counted(preview.manual_grants, 'manual grant')}, which would "
                f"{does}; to go on granting it by hand, add it to the setting skip_sources."
            )
    return previews, problems


def _print_earners(db: Database, preview: BackfillPreview, most: int) -> None:
    if not (added := preview.added_by_member):
        return
    leading = sorted(added, key=lambda member_id: (-added[member_id], member_id))[:most]
    members = load_members(db, leading)
    highest = {g.member_id: g.tier.rank for g in sorted(preview.gains, key=lambda gain: gain.tier.height)}
    say(f"{preview.achievement.name} ({preview.achievement.slug})", bold=True)
    rows = ((members[m].name, added[m], highest.get(m)) for m in leading)
    print_table(("Member", "New grants", "Would reach"), rows, indent=2)
    if len(added) > most:
        say(f"... and {counted(len(added) - most, 'more member')}.", indent=2)
    say()


def _print_totals(previews: Sequence[BackfillPreview]) -> None:
    counts: dict[str, tuple[int, ...]] = {}
    for preview in previews:
        ranks = Counter(gain.tier.rank for gain in preview.gains)
        totals = (preview.added, preview.members_changed, len(preview.gains))
        counts[preview.achievement.slug] = (*totals, *(ranks[rank] for rank in RANKS))
    if counts:
        grants, _, *awards = map(sum, zip(*counts.values(), strict=True))
        rows = [*((slug, *row) for slug, row in counts.items()), ("total", grants, None, *awards)]
        print_table(("Source", "New grants", "Members", "New ranks", *RANKS), rows)

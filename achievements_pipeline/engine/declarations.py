"""Makes the catalogue follow the settings' declarations. It adds and retires, and takes no rank away."""

import json
from dataclasses import dataclass, field
from math import inf

from achievements_pipeline.engine.badges.tiers import set_tiers
from achievements_pipeline.engine.catalogue import followed, load_catalogue
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.rules.catalogue import RANKS, Achievement, Catalogue, normal_slug
from achievements_pipeline.rules.declared.parser import parse_declarations
from achievements_pipeline.rules.from_settings import new_slug
from achievements_pipeline.rules.programme import Declaration, Programme
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import drop_checkpoints
from achievements_pipeline.store.contributions import relabel
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.seed import add_achievement, note_followed

CATALOGUE_LOCK = "catalogue"
"""Held while achievements are added. It is taken before any other lock."""


@dataclass
class Followed:
    """The ranks that changed ladders gave, and a line on each such ladder."""

    gains: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def unfollowed(db: Database, programme: Programme) -> list[Declaration]:
    """List the declarations with which the catalogue does not agree yet."""
    written = followed(db)
    if not db.host.manages_catalogue or not (written or programme.declared):
        return []
    catalogue = load_catalogue(db)
    return [
        each
        for each in programme.declarations
        if each.written != written.get(each.slug, "") or _differs(each, catalogue)
    ]


def _differs(declaration: Declaration, catalogue: Catalogue) -> bool:
    achievement = catalogue.get(declaration.slug)
    return achievement is None or _has_other_ladder(declaration, achievement)


def _has_other_ladder(declaration: Declaration, achievement: Achievement) -> bool:
    badge = declaration.badge_in(achievement)
    if "ranks" not in declaration.given or badge is None:
        return False
    return {tier.rank: tier.threshold for tier in badge.ladder} != _thresholds(declaration)


def _thresholds(declaration: Declaration) -> dict[str, int]:
    return dict(zip(RANKS, declaration.ranks, strict=False))


def follow_programme(db: Database, programme: Programme, origin: Origin) -> Followed:
    """Add the new achievements, and give the changed ones their words and ladders, one at a time."""
    done = Followed()
    if not unfollowed(db, programme):
        return done
    with db.lock(CATALOGUE_LOCK):
        _follow_slugs(db, programme)
        for declaration in unfollowed(db, programme):
            catalogue = load_catalogue(db)
            if achievement := catalogue.get(declaration.slug):
                with db.lock(achievement.lock), db.transaction():
                    _update(db, declaration, achievement, origin, done)
            else:
                with db.transaction():
                    _free_label(db, catalogue, declaration.badge)
                    add_achievement(db, declaration)
    return done


def _follow_slugs(db: Database, programme: Programme) -> None:
    """A declaration whose slug was changed, and not its rule, keeps its grants and its holders."""
    for slug, written in followed(db).items():
        [earlier] = parse_declarations({slug: json.loads(written)}, programme.file)
        catalogue, renamed = load_catalogue(db), new_slug(earlier, programme)
        if renamed and not catalogue.get(renamed) and (achievement := catalogue.get(slug)):
            with db.locks([achievement.lock, UPSTREAM_LOCK]), db.transaction():
                _free_label(db, catalogue, renamed)
                _rename(db, earlier, achievement, renamed)
                if built_in := programme.get(slug):
                    add_achievement(db, built_in)


def _rename(db: Database, earlier: Declaration, achievement: Achievement, slug: str) -> None:
    if badge := earlier.badge_in(achievement):
        db.execute(t.badges.update().where(t.badges.c.id == badge.id).values(label=slug))
    is_read_already = db.count(t.checkpoints, t.checkpoints.c.achievement == slug)
    relabel(db, earlier.slug, None if is_read_already else slug)
    if is_read_already:
        drop_checkpoints(db, None, [earlier.slug])
    for column in (
        *(t.achievements.c.slug, t.declarations.c.slug, t.sweeps.c.slug, t.sync_runs.c.source_slug),
        t.checkpoints.c.achievement,
    ):
        db.execute(column.table.update().where(column == earlier.slug).values({column: slug}))


def _free_label(db: Database, catalogue: Catalogue, label: str) -> None:
    """A declared badge's label is its slug, so a badge that was called so takes its own slug instead."""
    for achievement in catalogue.achievements:
        for badge in achievement.badges:
            if normal_slug(badge.label) == label:
                db.execute(t.badges.update().where(t.badges.c.id == badge.id).values(label=achievement.slug))


def _update(
    db: Database, declaration: Declaration, achievement: Achievement, origin: Origin, done: Followed
) -> None:
    words = {"name": declaration.name, "description": declaration.description}
    db.execute(t.achievements.update().where(t.achievements.c.id == achievement.id).values(words))
    if badge := declaration.badge_in(achievement):
        db.execute(
            t.badges.update().where(t.badges.c.id == badge.id).values(description=words["description"])
        )
        if _has_other_ladder(declaration, achievement):
            done.gains += set_tiers(
                db, achievement, badge, _thresholds(declaration), origin, whole=True
            ).gains
            due = _thresholds(declaration)
            raised = [tier.id for tier in badge.ladder if due.get(tier.rank, inf) > tier.threshold]
            if db.count(t.awards, t.awards.c.tier_id.in_(raised), t.awards.c.revoked_at.is_(None)):
                done.notes.append(
                    f"The ladder of {declaration.slug} has risen, and its holders keep their ranks; "
                    f"`achievements tiers reset {declaration.slug}` judges everyone by the new one."
                )
    note_followed(db, declaration)

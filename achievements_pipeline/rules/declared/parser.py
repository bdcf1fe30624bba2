"""Turns the settings' `[achievements.SLUG]` tables into declarations, or a mistake into one sentence."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from achievements_pipeline.boost.catalogue import BOOST
from achievements_pipeline.errors import UsageError
from achievements_pipeline.names import fold
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.rules.declared.kinds import KINDS, PERS, how_to_earn
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.declared.values import CHECKS, ValueMistake
from achievements_pipeline.rules.programme import Declaration
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import did_you_mean, printable

MAX_DECLARATIONS = 100
MAX_SLUG_LENGTH = 50  # the width of a badge's label
_WORDING = ("title", "description", "ranks", "unit", "icon", "image")
_MEANT = {"name": "title", "thresholds": "ranks", "tiers": "ranks", "levels": "ranks", "source": "from"}
_MEANT |= {"kind": "from", "type": "from", "query": "sql", "csv": "file", "repos": "repositories"}
_MEANT |= {"mbox": "archives", "lists": "archives", "projects": "forges"}


def mistake(file: Path | None, slug: str, cause_and_cure: str) -> UsageError:
    """Build the error for a fault in one declaration."""
    return UsageError(printable(f"{file or 'The settings'}, achievement {slug[:80]}: {cause_and_cure}."))


def parse_declarations(tables: Mapping[str, Any], file: Path | None) -> list[Declaration]:
    """Check every declaration."""
    if len(tables) > MAX_DECLARATIONS:
        raise UsageError(
            f"{file or 'The settings'}: {len(tables):,} achievements are over the limit of "
            f"{MAX_DECLARATIONS}; declare fewer."
        )
    found: dict[str, Declaration] = {}
    for typed, table in tables.items():
        try:
            declaration = _declaration(_slug(typed), _values(table), file.parent if file else Path.cwd())
        except ValueMistake as wrong:
            raise mistake(file, typed, str(wrong)) from None
        if declaration.slug in found:
            raise mistake(
                file, typed, f"it is a second {declaration.slug}; rename one, or make one of the two"
            )
        found[declaration.slug] = declaration
    return list(found.values())


def _slug(typed: str) -> str:
    slug = normal_slug(typed)
    if len(slug) > MAX_SLUG_LENGTH:
        raise ValueMistake(f"its name is over the limit of {MAX_SLUG_LENGTH} characters; shorten it")
    if not re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", slug):
        plain = did_you_mean(spelt := fold(typed).replace(" ", "-"), filter(None, [spelt]))
        raise ValueMistake(f"its name may hold only a to z, digits and hyphens{plain}; put the rest in title")
    return slug


def _values(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueMistake("it is not a table; start each achievement with a line like [achievements.tests]")
    values: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed.strip().lower().replace("-", "_")
        if key not in CHECKS:
            raise ValueMistake(_unknown(key))
        if key in values:
            raise ValueMistake(f"{key} is given twice; keep one")
        try:
            values[key] = CHECKS[key](value)
        except ValueMistake as wrong:
            raise ValueMistake(f"{key} {wrong}") from None
    return values


def _unknown(key: str) -> str:
    if key in Settings.model_fields:
        return f"{key} is a setting of the whole file; move it above the first [achievements] table"
    near = did_you_mean(_MEANT.get(key, key), CHECKS)
    return f"there is no key {key[:80]}{near or '; choose from ' + ', '.join(CHECKS)}"


def _rule(slug: str, values: Mapping[str, Any], folder: Path) -> Rule | None:
    own = {key: value for key, value in values.items() if key not in (*_WORDING, "from")}
    if "from" not in values:
        fitting = [name for name, kind in KINDS.items() if set(kind.needs) <= own.keys() <= set(kind.takes)]
        if own:
            raise ValueMistake(f'{min(own)} needs the key from; add from = "{(fitting or ["commits"])[0]}"')
        if not BOOST.get(slug):
            near = did_you_mean(slug, (each.slug for each in BOOST.declarations))
            raise ValueMistake(f"it is not built in{near}, so it needs from; choose from {', '.join(KINDS)}")
        return None
    name, kind = values["from"], KINDS[values["from"]]
    if alien := [key for key in own if key not in kind.takes]:
        takers = " or ".join(f'"{other}"' for other, each in KINDS.items() if alien[0] in each.takes)
        raise ValueMistake(f'{alien[0]} does not go with from = "{name}"; take it out, or use {takers}')
    if lacking := [key for key in kind.needs if key not in own]:
        raise ValueMistake(f'from = "{name}" needs the key {lacking[0]}; add it')
    if own.get("per") == "repository" and "repositories" not in kind.takes:
        raise ValueMistake(f'per cannot be "repository" with from = "{name}"; choose month, year or release')
    return Rule(name, folder=folder, **own)


def _declaration(slug: str, values: Mapping[str, Any], folder: Path) -> Declaration:
    if {"icon", "image"} <= values.keys():
        raise ValueMistake("it has both icon and image; keep one")
    rule = _rule(slug, values, folder)
    base = BOOST.get(slug) or Declaration(slug, slug.replace("-", " ").capitalize(), "", slug, ())
    if rule:
        unit = PERS[rule.per] if rule.per else KINDS[rule.kind].unit
        base = replace(base, description=how_to_earn(rule), unit=unit)
    return replace(
        base,
        name=values.get("title", base.name),
        description=values.get("description", base.description),
        ranks=values.get("ranks", base.ranks),
        unit=values.get("unit", base.unit),
        icon=values.get("icon", base.icon),
        image=folder / Path(values["image"]).expanduser() if "image" in values else None,
        rule=rule,
        given=frozenset(values),
        # The database keeps this, so it holds no name that an erasure would have to find.
        written=json.dumps({k: v for k, v in values.items() if k != "own_languages"}, sort_keys=True),
    )

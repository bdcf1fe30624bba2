"""Builds a community's programme from its settings."""

import json
from collections.abc import Mapping
from dataclasses import replace

from achievements_pipeline.boost.catalogue import BOOST
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.rules.declared.parser import parse_declarations
from achievements_pipeline.rules.programme import Declaration, Programme
from achievements_pipeline.settings import Settings


def programme_of(settings: Settings) -> Programme:
    """Return the built-in achievements and the declared ones, with what the settings say of them."""
    declared = {each.slug: each for each in parse_declarations(settings.achievements, settings.declared_in)}
    if settings.only_declared:
        own = [replace(each, badge=slug) for slug, each in declared.items()]
        return Programme(tuple(own), settings.skip_sources, settings.declared_in, tuple(declared))
    labels = {each.badge for each in declared.values() if each.badge == each.slug}

    def giving_way(built_in: Declaration) -> Declaration:
        """A declared badge's label is its slug, also where a built-in badge was called so."""
        return replace(built_in, badge=built_in.slug) if normal_slug(built_in.badge) in labels else built_in

    built_in = [giving_way(declared.get(each.slug, each)) for each in BOOST.declarations]
    own = [each for slug, each in declared.items() if not BOOST.get(slug)]
    return Programme((*built_in, *own), settings.skip_sources, settings.declared_in, tuple(declared))


def remembering(programme: Programme, written: Mapping[str, str]) -> Programme:
    """Add the declarations that a database has followed and the settings no longer make."""
    gone = {slug: text for slug, text in written.items() if not programme.get(slug)}
    withdrawn = (
        replace(declaration, is_withdrawn=True)
        for slug, text in gone.items()
        for declaration in parse_declarations({slug: json.loads(text)}, programme.file)
    )
    return replace(programme, declarations=(*programme.declarations, *withdrawn))


def new_slug(earlier: Declaration, programme: Programme) -> str | None:
    """Find the declaration that an earlier one has become: its slug is gone, and another has its rule."""
    if earlier.slug in programme.declared or earlier.rule is None:
        return None
    is_by_hand = earlier.rule.kind == "hand"
    same = [
        each.slug
        for each in programme.declared.values()
        if each.rule == earlier.rule
        # All rules by hand are alike, so there the words must be the same too.
        and (not is_by_hand or each.written == earlier.written or each.name == earlier.name)
    ]
    return same[0] if len(same) == 1 else None

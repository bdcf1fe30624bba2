"""The community's own look: its colours, logo and links, and what is in the middle of each emblem."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from lucide import IconDoesNotExist
from lucide.jinja import lucide

from achievements_pipeline.errors import UsageError
from achievements_pipeline.pages.colours import Palette, palette_of
from achievements_pipeline.pages.pictures import data_address, own_picture
from achievements_pipeline.pages.rankings import PublicBadge
from achievements_pipeline.rules.icons import icons_for
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.weblinks import typed_link


@dataclass(frozen=True)
class Motif:
    """The middle of a badge's emblems: an icon's markup, or a picture's address in two sizes."""

    icon: str = ""
    picture: str = ""
    small_picture: str = ""


@dataclass(frozen=True)
class Look:
    """All that the settings say of it."""

    palette: Palette
    logo: bytes
    home_url: str
    contact: str
    motifs: dict[str, Motif]
    """By the slug of a badge."""


def look_of(settings: Settings, programme: Programme, badges: Iterable[PublicBadge], issues: str) -> Look:
    """Read the pictures, and refuse a setting that is wrong. `issues` is the contact if none is set."""
    shown = sorted(badges, key=lambda each: each.achievement not in programme.declared)
    own = {each.slug: programme.get(each.achievement) for each in shown}
    given = {slug: each.icon for slug, each in own.items() if each}
    named = {each.slug: each.achievement for each in shown}
    icons = icons_for(named.values(), {named[slug]: icon for slug, icon in given.items()})
    motifs = {}
    for slug, declaration in own.items():
        if declaration and declaration.image and not declaration.is_withdrawn:
            sizes = (own_picture(declaration.image, f"image of {named[slug]}", n, n) for n in (256, 48))
            motifs[slug] = Motif("", *map(data_address, sizes))
        else:
            motifs[slug] = Motif(_icon(icons[named[slug]], named[slug]))
    return Look(
        palette_of(settings.accent),
        own_picture(settings.logo, "logo", 480, 120, margin=18) if settings.logo else b"",
        settings.home_url.strip() and typed_link(settings.home_url, "home_url"),
        _contact(settings.contact.strip()) or issues,
        motifs,
    )


def _icon(name: str, achievement: str) -> str:
    try:
        return re.sub(r"(?<=>)\s+", "", str(lucide(name, size=48)))
    except IconDoesNotExist:
        raise UsageError(
            f'The achievement {achievement} has the icon "{name}", which Lucide lacks; '
            "choose one at https://lucide.dev/icons."
        ) from None


def _contact(typed: str) -> str:
    if found := re.fullmatch(r"(?i:mailto:)?([^\s@/:]+@[\w.-]+)", typed):
        return f"mailto:{quote(found[1], safe='@+')}"
    return typed and typed_link(typed, "contact")

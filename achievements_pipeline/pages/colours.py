"""Derives the pages' colours from the community's accent. All text keeps the contrast that WCAG asks for."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass

from achievements_pipeline.errors import UsageError
from achievements_pipeline.text import printable

Colour = tuple[int, ...]
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_DARKEST_LIGHT_GROUND, _LIGHTEST_DARK_GROUND = (240, 232, 212), (60, 55, 48)
"""Those of a marked row in the two themes."""
_FOR_TEXT, _FOR_THE_BAND = 4.6, 14


@dataclass(frozen=True)
class Palette:
    """The colours as CSS spells them."""

    link: str = "#3640b0"
    link_in_the_dark: str = "#a9b8ff"
    night: str = "#171b35"
    """The dark band at the top of each page."""
    on_night: str = "#ffdf6e"
    stripe: str = "#e9a912"


def _luminance(colour: Colour) -> float:
    linear = (n / 255 / 12.92 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in colour)
    return float(sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


def _standing_out(colour: Colour, ground: Colour, towards: Colour, contrast: float) -> Colour:
    """Change the lightness as little as gives this contrast."""
    hue, lightness, saturation = rgb_to_hls(*(each / 255 for each in colour))
    for percent in range(101):
        changed = lightness + (towards[0] / 255 - lightness) * percent / 100
        mixed = tuple(round(255 * each) for each in hls_to_rgb(hue, changed, saturation))
        darker, lighter = sorted(_luminance(each) + 0.05 for each in (mixed, ground))
        if lighter / darker >= contrast and (_luminance(mixed) > _luminance(ground)) == (towards == _WHITE):
            break
    return mixed


def palette_of(accent: str) -> Palette:
    """Read the setting."""
    if not (accent := accent.strip()):
        return Palette()
    from PIL import ImageColor

    try:
        own = ImageColor.getrgb(f"#{accent}" if set(accent.lower()) <= set("0123456789abcdef") else accent)[
            :3
        ]
    except ValueError:
        raise UsageError(
            f'The setting accent is "{printable(accent)[:40]}", which is no colour; write it like "#0b6e4f".'
        ) from None
    night = _standing_out(own, _WHITE, _BLACK, _FOR_THE_BAND)
    colours = (
        _standing_out(own, _DARKEST_LIGHT_GROUND, _BLACK, _FOR_TEXT),
        _standing_out(own, _LIGHTEST_DARK_GROUND, _WHITE, _FOR_TEXT),
        night,
        _standing_out(own, night, _WHITE, 1.5 * _FOR_TEXT),
        _standing_out(own, night, _WHITE, 2),
    )
    return Palette(*(f"#{bytes(each).hex()}" for each in colours))

"""Turns drawings into PNG. A user's own picture is only ever published as pixels, so it can run nothing."""

import base64
import io
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from achievements_pipeline.errors import UsageError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 2_000_000
_FONTS = ("SourceSansPro-Regular.ttf", "SourceSansPro-Bold.ttf")
_END_OF_OUR_FONT = "\u052f"


@lru_cache(maxsize=256)
def as_png(drawing: str, width: int | None = None) -> bytes:
    """Draw an SVG. Our own font makes it the same on every machine, in Latin, Greek and Cyrillic."""
    import resvg_py

    fonts = [str(files("font_source_sans_pro") / "files" / name) for name in _FONTS if "<text" in drawing]
    is_covered = all(each <= _END_OF_OUR_FONT or each == "…" for each in drawing)
    return bytes(resvg_py.svg_to_bytes(drawing, width=width, font_files=fonts, skip_system_fonts=is_covered))


@lru_cache(maxsize=10)
def _pixels(png: bytes, mode: str) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(png)).convert(mode)


def pasted(ground: bytes, parts: Iterable[tuple[bytes, int, int]]) -> bytes:
    """Put pictures on another. That is far quicker than drawing the whole for each badge and rank."""
    whole, png = _pixels(ground, "RGB").copy(), io.BytesIO()
    for part, x, y in parts:
        picture = _pixels(part, "RGBA")
        whole.paste(picture, (x, y), picture)
    whole.save(png, "PNG", compress_level=2)
    return png.getvalue()


def data_address(png: bytes) -> str:
    """Spell a picture so that an SVG can hold it."""
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def own_picture(path: Path, called: str, width: int, height: int, *, margin: int = 0) -> bytes:
    """Fit an SVG, PNG, JPEG, GIF or WebP file into this size, without its empty margins.

    With a `margin` it stands on white, so that a dark one shows on a dark ground.
    """
    from PIL import Image, ImageDraw

    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}, the {called} ({error.strerror}); check its path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path}, the {called}, is over the limit of {MAX_FILE_BYTES:,} bytes; shrink it.")
    # Inside another SVG, one can load no further file. With this type, its own bytes say what it is.
    held = f"data:text/plain;base64,{base64.b64encode(data).decode()}"
    size = f'width="{2 * width}" height="{2 * height}"'
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{held}"/></svg>'
    drawn = Image.open(io.BytesIO(as_png(frame)))
    if not (filled := drawn.getbbox()):
        raise UsageError(f"{path}, the {called}, shows nothing; save it as SVG, PNG or JPEG.")
    picture, png = drawn.crop(filled), io.BytesIO()
    picture.thumbnail((width, height))
    if margin:
        plate = Image.new("RGBA", (picture.width + 2 * margin, picture.height + 2 * margin))
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, plate.width - 1, plate.height - 1), margin, "white")
        plate.alpha_composite(picture.convert("RGBA"), (margin, margin))
        picture = plate
    picture.save(png, "PNG", optimize=True)
    return png.getvalue()

"""The site's style sheet, scripts, emblems and link previews."""

from collections.abc import Iterator
from functools import cache

from markupsafe import Markup

from achievements_pipeline.pages.cache import Made, PageCache, digest
from achievements_pipeline.pages.folder import File
from achievements_pipeline.pages.look import Look
from achievements_pipeline.pages.pictures import as_png, data_address, pasted
from achievements_pipeline.pages.rankings import Rankings
from achievements_pipeline.pages.templating import asset, template
from achievements_pipeline.rules.catalogue import RANKS

_ASSETS = ("search.js", "copy.js", "back.js", "rarity.js", *(f"{rank}.svg" for rank in RANKS))
_EMBLEM_AT, _EMBLEM_WIDTH = (90, 125), 360
_WHOLE, _TITLE, _LINE = (0, 0, 1200, 630), (540, 272, 660, 104), (540, 378, 400, 64)
"""Parts of a preview, as left, top, width and height."""


class Artwork:
    """Draws in the community's look."""

    def __init__(self, look: Look, community: str) -> None:
        self._look, self._community = look, community
        self.emblem = cache(self._emblem)

    def _emblem(self, slug: str, rank: str, *, is_small: bool = False) -> Markup:
        motif = self._look.motifs[slug]
        picture = motif.small_picture if is_small else motif.picture
        values = {"rank": rank, "icon": motif.icon, "picture": picture, "palette": self._look.palette}
        return Markup(template("emblem.svg").render(values))

    def assets(self) -> Iterator[File]:
        """Yield the files that depend on the settings alone."""
        yield from ((f"assets/{name}", asset(name).encode()) for name in _ASSETS)
        colours = template("colours.css").render(palette=self._look.palette)
        yield "assets/style.css", (colours + asset("style.css")).encode()
        if self._look.logo:
            yield "assets/logo.png", self._look.logo

    def pictures(self, rankings: Rankings, made: PageCache) -> Iterator[File]:
        """Yield each rank's emblem, and as PNG the emblem and the preview of each that someone holds."""
        logo = self._look.logo and data_address(self._look.logo)
        shared = {"community": self._community, "palette": self._look.palette, "logo": logo}

        @cache
        def drawn(box: tuple[int, ...], *emblems: str, title: str = "", line: str = "") -> str:
            return template("preview.svg").render(shared, box=box, emblems=emblems, title=title, line=line)

        def png(
            name: str, ground: tuple[str, int | None], *parts: tuple[str, int | None, int, int]
        ) -> Iterator[File]:
            if made.intact(name, made_from := digest(ground, parts)):
                yield name, None
                return
            others = [(as_png(drawing, width), x, y) for drawing, width, x, y in parts]
            yield name, pasted(as_png(*ground), others) if others else as_png(*ground)
            made.note(name, made_from, Made([name], None))

        for board in rankings.boards:
            badge, held = board.badge, {rank for rank in RANKS if board.holders[rank]}
            for rank in {RANKS[0], *held, *(tier.rank for tier in badge.ladder)}:
                emblem, name = self.emblem(badge.slug, rank), f"{badge.slug}-{rank}"
                yield f"emblems/{name}.svg", emblem.encode()
                if rank in held:
                    yield from png(f"emblems/{name}.png", (emblem, _EMBLEM_WIDTH))
                    yield from png(
                        f"previews/{name}.png",
                        (drawn(_WHOLE), None),
                        (emblem, _EMBLEM_WIDTH, *_EMBLEM_AT),
                        (drawn(_TITLE, title=badge.title), None, *_TITLE[:2]),
                        (drawn(_LINE, line=f"{rank.title()} rank"), None, *_LINE[:2]),
                    )
        tops = [(board.badge.slug, board.badge.ladder) for board in rankings.shown if board.badge.ladder]
        emblems = [
            self.emblem(slug, ladder[-1 - n % len(ladder)].rank) for n, (slug, ladder) in enumerate(tops[:3])
        ]
        yield from png(
            "previews/site.png",
            (drawn(_WHOLE, *emblems, title="Hall of fame", line="Thank you, everyone"), None),
        )

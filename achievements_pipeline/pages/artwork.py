"""The site's style sheet, scripts, emblems and link previews."""

from collections.abc import Iterator
from functools import cache

from markupsafe import Markup

from achievements_pipeline.pages.cache import Made, PageCache, digest
from achievements_pipeline.pages.folder import File
from achievements_pipeline.pages.look import Look
from achievements_pipeline.pages.pictures import as_png, data_address
from achievements_pipeline.pages.rankings import Rankings
from achievements_pipeline.pages.templating import asset, template
from achievements_pipeline.rules.catalogue import RANKS

_ASSETS = ("search.js", "copy.js", "back.js", "rarity.js", *(f"{rank}.svg" for rank in RANKS))
_EMBLEM_WIDTH = 400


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

    def pictures(self, rankings: Rankings, cache: PageCache) -> Iterator[File]:
        """Yield each rank's emblem, and as PNG the emblem and the preview of each that someone holds."""
        logo = self._look.logo and data_address(self._look.logo)
        shared = {"community": self._community, "palette": self._look.palette, "logo": logo}
        preview = template("preview.svg")

        def png(name: str, drawing: str, width: int | None = None) -> Iterator[File]:
            if cache.intact(name, made_from := digest(drawing)):
                yield name, None
            else:
                yield name, as_png(drawing, width)
                cache.note(name, made_from, Made([name], None))

        for board in rankings.boards:
            badge, held = board.badge, {rank for rank in RANKS if board.holders[rank]}
            for rank in {RANKS[0], *held, *(tier.rank for tier in badge.ladder)}:
                emblem, name = self.emblem(badge.slug, rank), f"{badge.slug}-{rank}"
                yield f"emblems/{name}.svg", emblem.encode()
                if rank in held:
                    yield from png(f"emblems/{name}.png", emblem, _EMBLEM_WIDTH)
                    values = {"emblems": [emblem], "title": badge.title, "line": f"{rank.title()} rank"}
                    yield from png(f"previews/{name}.png", preview.render(shared | values))
        tops = [(board.badge.slug, board.badge.ladder) for board in rankings.shown if board.badge.ladder]
        emblems = [
            self.emblem(slug, ladder[-1 - n % len(ladder)].rank) for n, (slug, ladder) in enumerate(tops[:3])
        ]
        values = {"emblems": emblems, "title": "Hall of fame", "line": "Thank you, everyone"}
        yield from png("previews/site.png", preview.render(shared | values))

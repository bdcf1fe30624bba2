"""Renders the hall of fame as the site's files."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from achievements_pipeline.report import wording
from achievements_pipeline.report.chart import lay_out
from achievements_pipeline.report.export import data_json, search_index
from achievements_pipeline.report.hall import Hall
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.text import counted, without_secrets

_ASSETS = ("style.css", "search.js", "copy.js", *(f"{rank}.svg" for rank in RANKS))


def render(hall: Hall, public_url: str) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and content, those that are linked to before those that link to them.

    Nothing tells the time of writing, so a file changes only when what it shows does.
    """
    base_url = without_secrets(public_url).rstrip("/") + "/" if public_url else ""

    def page(template: str, **values: object) -> bytes:
        return (
            _templates()
            .get_template(template)
            .render(values, community=hall.community, ranks_in_use=hall.ranks)
            .encode()
        )

    for name in _ASSETS:
        yield f"assets/{name}", _asset(name).encode()
    for profile in hall.profiles:
        yield f"cards/{profile.id}.svg", page("card.svg", profile=profile)
        yield f"members/{profile.id}.html", page("member.html", root="../", profile=profile, url=base_url)
    for board in hall.boards:
        yield f"badges/{board.topic.slug}.html", page("badge.html", root="../", board=board)
    filed = sorted(hall.profiles, key=lambda profile: wording.initial(profile.name))
    letters = {letter: list(group) for letter, group in groupby(filed, lambda p: wording.initial(p.name))}
    yield "assets/members.js", search_index(hall).encode()
    yield "data.json", data_json(hall).encode()
    yield "members.html", page("members.html", root="", hall=hall, letters=letters)
    yield "index.html", page("index.html", root="", hall=hall, chart=lay_out(hall.years))


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.globals = {"RANKS": RANKS, "DRAWINGS": {rank: _asset(f"{rank}.svg") for rank in RANKS}}
    templates.filters |= {
        "counted": counted,
        "day": wording.day,
        "number": "{:,}".format,
        "shortened": wording.shortened,
    }
    return templates

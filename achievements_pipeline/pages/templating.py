"""Loads the templates and the assets."""

from datetime import date
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, pass_context

from achievements_pipeline.pages import labels
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.text import counted


@cache
def template(name: str) -> Template:
    """Return one of ours. It escapes all that it is given."""
    return _templates().get_template(name)


def asset(name: str) -> str:
    """Return a file that is published as it is."""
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
    templates.globals = {"RANKS": RANKS}
    templates.filters |= {
        "address": pass_context(lambda context, member_id: context["history"].addresses.of(member_id)),
        "counted": counted,
        "day": labels.day,
        "month": lambda number: labels.month(date(number // 12, number % 12 + 1, 1)),
        "number": "{:,}".format,
        "width": labels.width,
        "shortened": labels.shortened,
    }
    return templates

"""Tells bots from people. A product's name can be a person's too, so none is matched on its own."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from itertools import chain

from achievements_pipeline.names import Identity, Key, address, login_in
from achievements_pipeline.people.shared_addresses import is_collective

_TOOLS = tomllib.loads(files(__package__).joinpath("tools.toml").read_text(encoding="utf-8"))
USUAL_BOTS, THANKED_TOOLS, _PRODUCTS, _BARE_NAMES = (
    tuple(chain.from_iterable(_TOOLS[part].values()))
    for part in ("anywhere", "in_trailers", "products", "without_address")
)
_JOBS, _MACHINES = ("|".join(_TOOLS["named_after_a_job"][part]) for part in ("jobs", "machines"))
_SURELY = re.compile(
    rf"(?i:(?:.*[ _-])?(?:{_JOBS})(?:[ _-]?(?:ro)?bot|[ _-](?:{_MACHINES})))"
    r"|[a-z0-9-]+-ci|.+ CI|(?i:.+[ -]robot|.+-bot\d+)"
)
_GROUPS = ("team", "developers", "devs", "maintainers", "contributors", "authors", "project")
# An action of a CI job may sign with the name of its own repository.
_AN_ACTION = re.compile(r"[\w.-]+/[\w.-]+ <no-?reply@.*>")
# "Lantern Bot", "lantern-bot" and "lanternbot", but not the surnames that end so.
_LIKELY = re.compile(
    r"(?!.*\b(?:le|de|van|der|den) bot$).+[ _-]bot|(?!.*(?:tal|ab|ca|cha|bar|ri|la|ro)bot$)\w+bot",
    re.IGNORECASE,
)


@lru_cache(maxsize=16)
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    choices = (".*".join(map(re.escape, pattern.split("*"))) for pattern in patterns if pattern)
    return re.compile("|".join(choices) or "(?!)", re.IGNORECASE)


def is_called_a_bot(identity: Identity) -> bool:
    """Tell whether the name ends as those of bots do, which a person's login may do too."""
    first, *others = identity.name.lower().split() or [""]
    is_a_surname = others == ["bot"] and login_in(identity.email) == first
    return bool(_LIKELY.fullmatch(identity.name)) and not is_a_surname


def is_named_for(identity: Identity, project: str) -> bool:
    """Tell whether it is a project's own account: its team's, or its name with no person's address."""
    if not project:
        return False
    name = identity.name.lower()
    if name != project:
        return name.removeprefix("the ") in (f"{project} {each}" for each in _GROUPS)
    email = address(identity.email)
    return not email or is_collective(Key("address", email))


def is_a_bare_assistant(identity: Identity) -> bool:
    """Tell whether a trailer's name is an assistant's, with no address to say that it is a namesake's."""
    return not identity.email and bool(_any_of(_BARE_NAMES).fullmatch(identity.name))


def _is_a_product(identity: Identity) -> bool:
    owner, _, name = identity.name.lower().rpartition(" ")
    login = "" if "://" in identity.email else login_in(identity.email)
    if name not in _PRODUCTS or login not in (name, "noreply", "ci", ""):
        return False
    return not owner or owner in identity.email.lower().rpartition("@")[2].split(".")


class Bots:
    """The usual bots and the settings' own: patterns for a whole name or address, where only * is special.

    A pattern that starts with ! names a person whom the others would take for a bot.
    """

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        given = list(patterns)
        self._bots = _any_of((*USUAL_BOTS, *(each for each in given if not each.startswith("!"))))
        self._people = _any_of(tuple(each[1:] for each in given if each.startswith("!")))

    def __contains__(self, identity: Identity) -> bool:
        is_program = identity.name.endswith(".py") and "@" not in identity.name
        is_program |= _is_a_product(identity) or bool(_AN_ACTION.fullmatch(str(identity)))
        is_listed = (
            is_program or bool(_SURELY.fullmatch(identity.name)) or any(map(self._bots.fullmatch, identity))
        )
        return is_listed and not self.spares(identity)

    def spares(self, identity: Identity) -> bool:
        """Tell whether the settings say that this is a person."""
        return any(map(self._people.fullmatch, identity))

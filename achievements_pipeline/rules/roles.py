"""What a role takes, as the settings' `[roles.NAME]` tables say."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import did_you_mean, printable

Standing = Literal["qualified", "close", "short"]
_Counts = dict[str, Annotated[StrictInt, Field(gt=0)]]
_SPAN = re.compile(r"(?i)^(?:\s*([1-9]\d{0,2})\s*(day|week|month|year)s?\s*)?$")
_CURES = {
    "within": 'write it like "12 months", "90 days" or "2 years"',
    "holders": 'give a list of names, or "owners"',
    **dict.fromkeys(("needs", "any"), "write it like { code-commits = 10 }"),
}


class Role(BaseModel):
    """One table."""

    model_config = ConfigDict(frozen=True, extra="forbid", regex_engine="python-re")

    within: Annotated[str, Field(pattern=_SPAN.pattern)] = ""
    needs: _Counts = {}
    any: _Counts = {}
    holders: Literal["owners"] | list[str] = []

    @property
    def slugs(self) -> list[str]:
        """Those of the achievements that count."""
        return list(dict.fromkeys(map(normal_slug, (*self.needs, *self.any))))

    def first_day(self, on: date) -> date | None:
        """Return the first day that counts, of a span that ends with this one."""
        if not (found := _SPAN.match(self.within)) or not found[1]:
            return None
        return on - relativedelta(**{f"{found[2].lower()}s": int(found[1])}) + relativedelta(days=1)  # type: ignore[arg-type]

    def standing(self, counts: Mapping[str, int]) -> Standing:
        """Someone is close with half of all that it takes."""
        needed, either = (
            [counts[normal_slug(slug)] / n for slug, n in each.items()] for each in (self.needs, self.any)
        )
        share = min([*needed, max(either, default=1)])
        return "qualified" if share >= 1 else "close" if share >= 0.5 else "short"

    @property
    def takes(self) -> str:
        """The rule, in words."""
        needed, either = ([f"{n:,} of {slug}" for slug, n in each.items()] for each in (self.needs, self.any))
        return ", and ".join(filter(None, (" and ".join(needed), " or ".join(either))))


def roles_of(settings: Settings) -> dict[str, Role]:
    """Check every role."""
    roles = {}
    for name, table in settings.roles.items():
        where = printable(f"{settings.declared_in or 'The settings'}, role {name[:80]}")
        if not isinstance(table, dict):
            raise UsageError(f"{where}: it is not a table; start each role with a line like [roles.voter].")
        try:
            roles[name] = role = Role.model_validate({key.lower(): value for key, value in table.items()})
        except ValidationError as error:
            key = printable(str(error.errors()[0]["loc"][0]))[:80]
            if key in _CURES:
                raise UsageError(f"{where}: {key} is wrong; {_CURES[key]}.") from None
            near = did_you_mean(key, _CURES)
            raise UsageError(
                f"{where}: there is no key {key}{near}; choose from {', '.join(_CURES)}."
            ) from None
        if not role.slugs:
            raise UsageError(f"{where}: it takes nothing; add needs = {{ code-commits = 10 }}.")
    return roles

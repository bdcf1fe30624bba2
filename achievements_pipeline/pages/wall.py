"""Keeps a wall of contributors between two marker comments in a README."""

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import urlsplit

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.pages.gate import require_fit
from achievements_pipeline.pages.rankings import Places
from achievements_pipeline.queries.addresses import load_addresses
from achievements_pipeline.queries.profiles import logins_of, profile_links
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database
from achievements_pipeline.weblinks import folder_link

MARKERS = ("<!-- ACHIEVEMENTS:START -->", "<!-- ACHIEVEMENTS:END -->")
_MOST_MEMBERS, _COLUMNS, _MOST_BADGES = 96, 6, 4
_FENCE_OR_MARKER = re.compile(
    r"(?ms)^ {0,3}(?P<fence>`{3,}|~{3,}).*?^ {0,3}(?P=fence)"
    r"|(?<!`)<!-- *(?P<whose>ACHIEVEMENTS|ALL-CONTRIBUTORS-LIST):(?P<end>START|END)\b[^>]*-->"
)


def wall_lines(db: Database, settings: Settings) -> list[str]:
    """Return a table of the members with the highest ranks. It has no counts, so it seldom changes."""
    with db.snapshot():
        require_fit(db, settings)
        url, addresses = folder_link(settings.report_url), load_addresses(db)
        places = Places(db, Registry.of(settings).within(db), addresses)
        held = {
            n: sorted(
                (each for _, each in places.standings[n] if each.held), key=lambda each: -each.held[-1].height
            )
            for n in places.names
            if n in places.standings
        }
        shown = sorted(held, key=lambda n: -sum(2 ** each.held[-1].height for each in held[n]))[
            :_MOST_MEMBERS
        ]
        profiles = {}
        if settings.link_profiles:
            profiles = {n: f"https://github.com/{login}" for n, login in logins_of(db, shown).items()}
            profiles |= profile_links(db, shown)

    def badges(member_id: int) -> Iterator[str]:
        for each in held[member_id][:_MOST_BADGES]:
            badge = places.badges[each.badge.id]
            called, picture = (
                escape(f"{badge.title}, {each.rank}"),
                escape(f"{url}emblems/{badge.slug}-{each.rank}.svg"),
            )
            yield (
                f'<img src="{picture}" width="22" alt="{called}" title="{called}">'
                if url
                else f"<sub>{escape(badge.title)}</sub>"
            )

    def cell(member_id: int) -> str:
        profile, name = profiles.get(member_id, ""), f"<sub><b>{escape(places.names[member_id])}</b></sub>"
        if urlsplit(profile).netloc in ("github.com", "codeberg.org"):  # GitLab has no picture by login
            name = f'<img src="{escape(profile)}.png?size=128" width="64" alt=""><br>{name}'
        if link := f"{url}members/{addresses.of(member_id)}.html" if url else profile:
            name = f'<a href="{escape(link)}">{name}</a>'
        return (
            f'<td align="center" valign="top">{name}<br>{("" if url else " · ").join(badges(member_id))}</td>'
        )

    rows = (shown[n : n + _COLUMNS] for n in range(0, len(shown), _COLUMNS))
    lines = ["<table>", *(line for row in rows for line in ("<tr>", *map(cell, row), "</tr>")), "</table>"]
    more = f"And {len(held) - len(shown):,} more. " * (len(held) > len(shown))
    ending = more + f'<a href="{escape(url)}">See everyone in the hall of fame.</a>' * bool(url)
    return [*lines, f"<p>{ending.strip()}</p>"] if ending else lines


def with_wall(text: str, lines: list[str], called: str) -> str:
    """Put these lines between the markers, with the file's own line ends."""
    found = [each for each in _FENCE_OR_MARKER.finditer(text) if each["whose"]]
    found = [each for each in found if each["whose"] == "ACHIEVEMENTS"] or found
    if [each["end"] for each in found] != ["START", "END"]:
        raise UsageError(
            f"{called} needs {MARKERS[0]} once, and below it {MARKERS[1]} once; put them where the wall goes."
        )
    start, end = found[0].end(), found[1].start()
    line_end = each[0] if (each := re.search(r"\r\n?|\n", text[start:] + text)) else "\n"
    # The empty line ends the HTML, so that the text below is Markdown again.
    return text[:start] + line_end.join(["", *lines, "", ""]) + text[end:]

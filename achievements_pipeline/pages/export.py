"""The site's data for programs: `data.json` for others, and the index for our own search."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from anyascii import anyascii

from achievements_pipeline.names import fold_name
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.periods import PeriodPage
from achievements_pipeline.pages.rankings import Entry, Leaderboard, Profile, Rankings
from achievements_pipeline.queries.addresses import award_page
from achievements_pipeline.text import counted

_LATIN_LETTERS = "".join(map(chr, range(0xC0, 0x250)))


def data_file(rankings: Rankings, history: History, *, is_signed: bool) -> Iterator[bytes]:
    """Return the pages' figures. A member's badges have the field names of `explain --json`."""
    totals = {"members": len(rankings.profiles), "ranks": len(rankings.medals), "grants": rankings.grants}
    return _compact(
        {
            "community": rankings.community,
            "totals": totals | {"contributions": history.contributions},
            "years": [{"year": year, **ranks} for year, ranks in rankings.years.items()],
            "badges": (_badge(board, history) for board in rankings.boards),
            "members": (_member(profile, history, is_signed) for profile in rankings.profiles),
            "releases": [_release(each) for each in history.releases if each.on],
        }
    )


def namesakes(rankings: Rankings, history: History) -> dict[int, str]:
    """Return, for each member whose name is another's too, the words that tell them apart."""
    uses = Counter(fold_name(profile.name) for profile in rankings.profiles)
    told = {}
    for profile in (each for each in rankings.profiles if uses[fold_name(each.name)] > 1):
        most = max(profile.entries, key=lambda entry: entry.count)
        words = filter(None, (history.active_years.get(profile.id), counted(most.count, *most.badge.unit)))
        told[profile.id] = (fold_name(profile.name), ", ".join(words))
    alike, seen = Counter(told.values()), Counter[tuple[str, str]]()
    apart = {}
    for member_id, own in told.items():
        seen[own] += 1
        apart[member_id] = own[1] + f", {seen[own]} of {alike[own]}" * (alike[own] > 1)
    return apart


def search_index(rankings: Rankings, history: History) -> str:
    """Return the index as a script, because a page that is opened from disk may not fetch."""
    best_known_first = sorted(
        rankings.profiles, key=lambda profile: -sum(len(each.medals) for each in profile.entries)
    )
    apart = namesakes(rankings, history)
    members = [
        (
            history.addresses.of(p.id),
            p.name,
            p.entries[0].rank,
            p.entries[0].badge.title,
            apart.get(p.id, ""),
            *history.spellings.get(p.id, ()),
        )
        for p in best_known_first
    ]
    names = "".join(name for p in rankings.profiles for name in (p.name, *history.spellings.get(p.id, ())))
    # A browser can strip accents, but cannot spell Ł, ß or 李 in ASCII.
    letters = sorted(letter for letter in set((names + _LATIN_LETTERS).lower()) if not letter.isascii())
    index = {"members": members, "spellings": {letter: anyascii(letter) for letter in letters}}
    return f"const searchIndex = {json.dumps(index, separators=(',', ':'))};\n"


def _release(period: PeriodPage) -> dict[str, Any]:
    return {
        "release": period.title,
        "released_on": period.on and period.on.isoformat(),
        "page": period.page,
        "contributors": period.people,
        "first_timers": period.newcomers,
    }


def _badge(board: Leaderboard, history: History) -> dict[str, Any]:
    badge = board.badge
    return {
        "badge": badge.label,
        "achievement": badge.achievement,
        "title": badge.title,
        "description": badge.description,
        "page": f"badges/{badge.slug}.html",
        "ladder": [
            {"rank": tier.rank, "threshold": tier.threshold, "holders": board.holders[tier.rank]}
            for tier in badge.ladder
        ],
        "leaderboard": [
            {"place": e.place, "member_id": e.member_id, "count": e.count, "rank": e.rank}
            for e in board.entries
        ],
        "last_twelve_months": [
            {"place": place, "member_id": entry.member_id, "count": count}
            for place, entry, count in history.recent_leaders(board)
        ],
    }


def _member(profile: Profile, history: History, is_signed: bool) -> dict[str, Any]:
    address = history.addresses.of(profile.id)
    return {
        "id": profile.id,
        "name": profile.name,
        "page": f"members/{address}.html",
        "card": f"cards/{address}.svg",
        "profile": history.profile_links.get(profile.id),
        "badges": [_entry(entry) | _award(entry, address, is_signed) for entry in profile.entries],
    }


def _award(entry: Entry, address: str, is_signed: bool) -> dict[str, str | None]:
    page = award_page(address, entry.badge.slug) if entry.medals else None
    return {"page": page} | ({"credential": credential_file(page)} if page and is_signed else {})


def credential_file(page: str) -> str:
    """Return the name of the credential that an award's page offers."""
    return f"credentials/{page.removeprefix('awards/').removesuffix('.html')}.json"


def holders_script(rankings: Rankings) -> str:
    """Say how rare each rank is. It is a file of its own, so that no award's page changes with it."""
    holders = {board.badge.slug: dict(sorted(board.holders.items())) for board in rankings.boards}
    return f"const rarity = {json.dumps({'members': len(rankings.profiles), 'holders': holders})};\n"


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "badge": entry.badge.label,
        "count": entry.count,
        "place": entry.place,
        "rank": entry.rank,
        "ranks": [
            {"rank": m.tier.rank, "threshold": m.tier.threshold, "earned_on": m.earned_on.isoformat()}
            for m in entry.medals
        ],
        "next_rank": entry.next_tier and entry.next_tier.rank,
        "next_threshold": entry.next_tier and entry.next_tier.threshold,
        "missing": entry.missing,
    }


def _compact(fields: Mapping[str, object]) -> Iterator[bytes]:
    """Encode an object. An iterator becomes a list whose elements take memory only while each is written."""
    # Unlike `json.dump`, `encode` runs in C.
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    for n, (key, value) in enumerate(fields.items()):
        yield f"{',' if n else '{'}{encode(key)}:".encode()
        if isinstance(value, Iterator):
            yield b"["
            yield from (f"{',' if at else ''}{encode(each)}".encode() for at, each in enumerate(value))
            yield b"]"
        else:
            yield encode(value).encode()
    yield b"}\n"

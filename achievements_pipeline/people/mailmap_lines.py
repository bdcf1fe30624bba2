"""Words suggested merges as a mailmap, for a community that keeps no database."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from achievements_pipeline.names import Identity, full_name
from achievements_pipeline.people.directory import Member
from achievements_pipeline.people.suggestions import Suggestion
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def mailmap_lines(db: Database, suggestions: Sequence[Suggestion]) -> Iterator[str]:
    """Yield each pair's reason as a comment, and a line for each identity of the member who is not kept."""
    written: defaultdict[int, list[Identity]] = defaultdict(list)
    columns = t.signatures.c["user_id", "raw_name", "raw_email"]
    for member_id, name, email in db.execute(sa.select(*columns).distinct().order_by(*columns)):
        written[member_id].append(Identity(name, email))
    first = {each.other.id: each for each in reversed(suggestions)}

    def kept(member: Member) -> Member:
        """Git follows no chain of lines, so each names the member at its end."""
        return kept(first[member.id].keep) if member.id in first else member

    for each in suggestions:
        if first[each.other.id] is each and written[each.other.id]:
            keep = kept(each.keep)
            yield f"# {'Certain' if each.is_certain else 'Possible'}: {each.reason}"
            # The one with more grants may have only a login.
            names = [
                member.name for member in (keep, *(s.other for s in first.values() if kept(s.keep) == keep))
            ]
            name = next(filter(full_name, names), keep.name)
            if name != keep.name:
                yield from (f"{_spelt(name, keep.email)} {_spelt(*who)}" for who in written.pop(keep.id, ()))
            yield from (f"{_spelt(name, keep.email)} {_spelt(*who)}" for who in written[each.other.id])


def _spelt(name: str, email: str) -> str:
    return f"{re.sub(r'[<>]|(?<![^ ])#', '', name)} <{re.sub('[<>]', '', email)}>".strip()

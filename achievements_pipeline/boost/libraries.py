"""Stores which libraries each release holds, and who is credited with them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.boost.metadata import METADATA_PATH, Library, parse_metadata
from achievements_pipeline.locations import repository_name
from achievements_pipeline.readers.git.pins import Releases
from achievements_pipeline.readers.git.releases import Metadata
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.text import first_few

Slot = tuple[int, int]
"""A version's id and a repository's id."""
Credit = tuple[int, str, int]
"""A library's id, a role and a signature's id."""


class Shipment(NamedTuple):
    """The libraries that one repository brought to one release."""

    libraries: tuple[Library, ...]
    stands_in: bool
    """Its own metadata could not be read, so these are a later release's authors."""


Shipments = dict[tuple[str, str], Shipment]
"""By release name and repository location."""


def _store(
    db: Database,
    releases: Releases,
    versions: Mapping[str, int],
    stored: Mapping[str, Row],
    settings: Settings,
) -> list[str]:
    shipments, broken = Shipments(), []
    for location, files in releases.files.items():
        parsed = {text: parse_metadata(text) for text in set(files.values()) if text is not None}
        later: tuple[Library, ...] = ()
        for release, content in reversed(files.items()):
            if content is not None and (libraries := parsed[content]):
                shipments[release, location] = Shipment(tuple(libraries), stands_in=False)
                later = tuple(library._replace(maintainers=()) for library in libraries)
            elif later:
                shipments[release, location] = Shipment(later, stands_in=True)
            if content is not None and not parsed[content]:
                broken.append((repository_name(location), release))
    _store_shipments(db, shipments, versions, stored, Signatures(db, settings))
    return _broken_warning(broken)


def _forget(db: Database, versions: Collection[int]) -> None:
    _delete_library_versions(db, db.among(t.library_versions.c.version_id, versions))


LIBRARIES = Metadata(METADATA_PATH, _store, _forget)


def _broken_warning(broken: list[tuple[str, str]]) -> list[str]:
    listed = first_few((f"{name} at {release}" for name, release in sorted(broken)), 10)
    return [f"{METADATA_PATH} is broken in {listed}. A later release's authors stand in."] if broken else []


def _store_libraries(db: Database, shipments: Shipments, signatures: Signatures) -> dict[str, int]:
    by_key = sa.select(*t.libraries.c["key", "id"])
    known = db.mapping(by_key)
    shipped = (library for shipment in reversed(shipments.values()) for library in shipment.libraries)
    names = {each.key: signatures.erased.text(each.name) for each in shipped if each.key not in known}
    db.execute(db.insert_rows(t.libraries, ("key", "name"), sorted(names.items())))
    return db.mapping(by_key)


def _store_shipments(
    db: Database,
    shipments: Shipments,
    versions: Mapping[str, int],
    stored: Mapping[str, Row],
    signatures: Signatures,
) -> None:
    """Replace the shipments that differ. What was once read from a real file gives way to no stand-in."""
    library_ids = _store_libraries(db, shipments, signatures)
    libraries = dict.fromkeys(library for shipment in shipments.values() for library in shipment.libraries)
    signed = signatures.add((p for lib in libraries for p in (*lib.authors, *lib.maintainers)), "metadata")
    credits_of = {
        library: {
            (library_ids[library.key], role, signed[person])
            for role, people in (("author", library.authors), ("maintainer", library.maintainers))
            for person in people
            if person in signed
        }
        for library in libraries
    }
    had, stood_in, row_ids = _stored_shipments(db, versions)

    replaced: list[int] = []
    rows: list[tuple[int, int, int, bool]] = []
    credits: list[tuple[Slot, Credit]] = []
    for (release, location), shipment in shipments.items():
        slot = (versions[release], stored[location].id)
        due = set().union(*(credits_of[library] for library in shipment.libraries))
        if slot in stood_in:
            is_same = had[slot] == due and stood_in[slot] == shipment.stands_in
            if is_same or (shipment.stands_in and not stood_in[slot]):
                continue
        replaced += row_ids[slot]
        rows += sorted(
            {(*slot, library_ids[library.key], shipment.stands_in) for library in shipment.libraries}
        )
        credits += [(slot, credit) for credit in sorted(due)]

    _delete_library_versions(db, db.among(t.library_versions.c.id, replaced))
    columns = ("version_id", "repository_id", "library_id")
    insert = db.insert_rows(t.library_versions, (*columns, "stands_in"), rows)
    ids = {
        tuple(key): id_ for id_, *key in db.execute(insert.returning(*t.library_versions.c["id", *columns]))
    }
    credited = [(ids[*slot, library], role, signature) for slot, (library, role, signature) in credits]
    db.execute(db.insert_rows(t.credits, ("libraryversion_id", "role", "signature_id"), credited))


def _stored_shipments(
    db: Database, versions: Mapping[str, int]
) -> tuple[dict[Slot, set[Credit]], dict[Slot, bool], dict[Slot, set[int]]]:
    """Return each stored shipment's credits, whether it stands in, and the ids of its rows."""
    credits: defaultdict[Slot, set[Credit]] = defaultdict(set)
    row_ids: defaultdict[Slot, set[int]] = defaultdict(set)
    stands_in = {}
    rows = (
        sa.select(t.library_versions, t.credits.c.role, t.credits.c.signature_id)
        .select_from(t.library_versions.outerjoin(t.credits))
        .where(db.among(t.library_versions.c.version_id, versions.values()))
    )
    for row in db.execute(rows).all():
        slot = (row.version_id, row.repository_id)
        stands_in[slot] = row.stands_in
        row_ids[slot].add(row.id)
        if row.role:
            credits[slot].add((row.library_id, row.role, row.signature_id))
    return credits, stands_in, row_ids


def _delete_library_versions(db: Database, which: sa.ColumnElement[bool]) -> None:
    """Delete library versions with their credits."""
    doomed = sa.select(t.library_versions.c.id).where(which)
    for table in (t.credits, t.version_authors, t.version_maintainers):
        db.execute(table.delete().where(table.c.libraryversion_id.in_(doomed)))
    db.execute(t.library_versions.delete().where(which))

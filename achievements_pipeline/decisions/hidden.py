"""Tells whether a database might show someone who is to be hidden. It only reads."""

import sqlalchemy as sa

from achievements_pipeline.decisions.entry import HIDINGS
from achievements_pipeline.decisions.erasure import Erasable, last_signature
from achievements_pipeline.decisions.file import read_file
from achievements_pipeline.decisions.people import People
from achievements_pipeline.decisions.record import recorded
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.people.directory import hidden_by_setting, members_fitting
from achievements_pipeline.readers.identity.parser import parse_identity
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few


def is_off_the_pages(db: Database, settings: Settings, typed: str) -> bool:
    """Tell whether a text that fits no member is no typo: it names someone who was erased, or a bot."""
    if not db.host.manages_people or members_fitting(db, typed, every=True):
        return False
    who, signed = parse_identity(typed), t.signatures.c
    column, text = (signed.raw_email, who.email) if who.email else (signed.raw_name, who.name)
    is_a_bot = db.count(t.signatures, signed.is_bot, sa.func.lower(column) == text.lower())
    return bool(is_a_bot) or Signatures(db, settings).is_erased(who)


def hiding_doubts(db: Database, settings: Settings) -> list[str]:
    """Word each reason why we cannot tell whom to hide. None repeats what was typed."""
    fitting = hidden_by_setting(db) if db.hidden else {}
    typos = [
        str(place)
        for place, typed in enumerate(db.hidden, 1)
        if not (fitting[typed] or is_off_the_pages(db, settings, typed))
    ]
    doubts = [
        f"Entry {first_few(typos)} of the setting hidden fits no member, and may be a typo; "
        "give a name or an address of theirs, or take it out."
    ] * bool(typos)
    return doubts + _in_the_file(db, settings) if db.host.manages_people else doubts


def require_known_hidings(db: Database, settings: Settings) -> None:
    """Refuse to list people, if one of them may be someone who is to be hidden."""
    if doubts := hiding_doubts(db, settings):
        raise PipelineError(" ".join(doubts))


def _in_the_file(db: Database, settings: Settings) -> list[str]:
    try:
        listed = read_file(settings.decisions).entries
    except PipelineError as error:
        return [str(error)]
    known, doubts, is_behind = recorded(db), [], False
    for place, entry, is_typed, _ in (each for each in listed if each.entry.key not in known):
        if entry.action in HIDINGS and is_typed:
            fits = len(members_fitting(db, entry.member, every=entry.action == "hide"))
            if fits == 1 or (fits and entry.action == "hide"):
                is_behind = True
            elif fits or not is_off_the_pages(db, settings, entry.member):
                doubts.append(
                    f"{settings.decisions}, entry {place}: member fits {fits or 'no'} members, so we cannot "
                    f"tell whom to {entry.action}; give a name as the pages show it, or an @login."
                )
        # Whoever is merged with someone hidden is hidden too.
        is_behind |= not is_typed and entry.action in (*HIDINGS, "merge")

    newest, people, erasable = last_signature(db), People(db), Erasable(db)
    for each in known.values():
        if each.entry.action == "hide" and not each.is_applied:
            is_behind |= bool(people.find(each.entry, each.entry.identities))
        elif each.entry.action == "erase" and each.entry.identities and each.last_signature_id != newest:
            is_behind |= bool(erasable.find(each.entry, each.last_signature_id or 0))
    behind = f"{settings.decisions} has entries to carry out; run `achievements backfill`."
    return doubts + [behind] * is_behind

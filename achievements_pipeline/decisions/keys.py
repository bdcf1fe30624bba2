"""Keeps the public halves of the signing keys, so that a new key leaves earlier credentials valid."""

from collections.abc import Iterable
from pathlib import Path

from achievements_pipeline.decisions.entry import KEY_ACTIONS, Action, Entry, new_entry
from achievements_pipeline.decisions.file import read_file
from achievements_pipeline.decisions.record import Recorded, record, recorded
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.identity.erased import salted
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


def _entry(action: Action, public_key: str) -> Entry:
    """Two machines that note one key make the same entry."""
    return new_entry(action, public_key=public_key, salt=salted(action, public_key))


def _keys(entries: Iterable[Entry]) -> dict[str, bool]:
    """Tell, for each public key, whether it is still trusted."""
    own = [each for each in entries if each.action in KEY_ACTIONS]
    stolen = {each.public_key for each in own if each.action == "stolen"}
    return {each.public_key: each.public_key not in stolen for each in own}


def known_keys(db: Database, settings: Settings) -> dict[str, bool]:
    """Return those of the file and of the database, and whether each is trusted."""
    stored = recorded(db).values() if db.host.manages_people else ()
    return _keys(each.entry for each in (*stored, *read_file(settings.decisions).entries))


def record_key(db: Database, settings: Settings) -> None:
    """Note the key that is in use."""
    if settings.signing_key:
        from achievements_pipeline.signing import SigningKey  # slow to import

        if (entry := _entry("key", SigningKey.of(settings.signing_key).public)).key not in recorded(db):
            record(db, Recorded(entry))


def append_key(path: Path, public_key: str, *, others_were_stolen: bool) -> None:
    """Add a new key to the file. A job in CI, which may be the first to use it, could not."""
    file = read_file(path)
    earlier = _keys(each.entry for each in file.entries)
    stolen = [
        _entry("stolen", key) for key, is_trusted in earlier.items() if is_trusted and others_were_stolen
    ]
    try:
        file.write([*file.entries, *stolen, _entry("key", public_key)])
    except OSError as error:
        raise PipelineError(f"Cannot write {path} ({error.strerror}); check the setting decisions.") from None

"""Words a database's errors, for every command, step and log row."""

import os
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.text import printable, without_secrets


def reason(error: BaseException) -> str:
    """Return an error's own words as one line, without the statement, its values or a password."""
    said = str(error.orig).strip().partition("\n")[0] if isinstance(error, DBAPIError) else str(error)
    return without_secrets(printable(said))


def file_trouble(error: BaseException, path: str = "") -> str:
    """Word a SQLite error that is the fault of its file or its folder. For any other, return nothing."""
    code, folder = getattr(getattr(error, "orig", None), "sqlite_errorname", ""), Path(path).parent
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return (
            f"The database {path or 'file'} is damaged, or is no database ({reason(error)}); restore a "
            "backup, or move it away and run `achievements release`, which brings back all but people's "
            "decisions."
        )
    if (
        path
        and code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
        and not os.access(folder, os.W_OK, effective_ids=True)
    ):
        return (
            f"This user has no permission to write in the folder {folder}, where SQLite keeps two more files "
            "even for a reader; give it that, or use a copy of the database."
        )
    return ""


def describe_failure(error: BaseException) -> str:
    """Word an error. Of one that we did not foresee, say whose it is."""
    if isinstance(error, PipelineError):
        return str(error)
    if trouble := file_trouble(error):
        return trouble
    whose = "The database reported" if isinstance(error, DBAPIError) else type(error).__name__
    return f"{whose}: {reason(error)}".rstrip()


def database_failure(error: DBAPIError) -> str:
    """Word a database's error for the person whose command it stopped."""
    return file_trouble(error) or f"{describe_failure(error)}; nothing is lost, so mend that and run again."

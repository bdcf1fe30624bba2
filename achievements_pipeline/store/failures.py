"""Words a database's errors, for every command, step and log row."""

from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.text import printable, without_secrets


def reason(error: BaseException) -> str:
    """Return an error's own words as one line, without the statement, its values or a password."""
    said = str(error.orig).strip().partition("\n")[0] if isinstance(error, DBAPIError) else str(error)
    return without_secrets(printable(said))


def describe_failure(error: BaseException) -> str:
    """Word an error. Of one that we did not foresee, say whose it is."""
    if isinstance(error, PipelineError):
        return str(error)
    whose = "The database reported" if isinstance(error, DBAPIError) else type(error).__name__
    return f"{whose}: {reason(error)}".rstrip()


def database_failure(error: DBAPIError) -> str:
    """Word a database's error for the person whose command it stopped."""
    return f"{describe_failure(error)}; nothing is lost, so mend that and run again."

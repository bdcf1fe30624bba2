"""Words thanks with a template of the user's own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from achievements_pipeline.decoding import Warn, decode_file
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.release_notes import as_text, listing
from achievements_pipeline.text import printable

MAX_FILE_BYTES = 100_000


def filled_template(path: Path, fields: Mapping[str, Any], encoding: str, warn: Warn) -> str:
    """Render a Jinja file over the fields of the JSON. It can read no other file, and call no Python."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes; check its path.")
    text = decode_file(data, path, encoding, warn)
    sandbox = ImmutableSandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
    sandbox.filters |= {"markdown": as_text, "listing": lambda items: listing(list(items) or [""])}
    try:
        return sandbox.from_string(text).render(fields)
    except TemplateSyntaxError as error:
        raise UsageError(
            f"{path}, line {error.lineno}: {printable(error.message or '').rstrip('.')}."
        ) from None
    except Exception as error:  # a template can raise whatever Python's operators can
        raise UsageError(
            f"{path} cannot be filled in ({printable(str(error))[:200]}); `thanks --json` shows the fields."
        ) from None

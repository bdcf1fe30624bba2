"""Reads the earlier versions of the settings file from git, for a database that did not see them."""

import datetime
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.git.program import Git, GitError
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import settings_from, tidy_keys

_MOST_VERSIONS = 1000


class Version(NamedTuple):
    """What the settings declared from some day on."""

    since: datetime.date
    programme: Programme


def earlier_versions(file: Path | None) -> list[Version]:
    """List the committed versions that can be read, the oldest first. A file outside git has none."""
    path = file and file.resolve()
    if not (path and (top := next((each for each in path.parents if (each / ".git").exists()), None))):
        return []
    git, name = Git(top), path.relative_to(top).as_posix()
    options = ("--first-parent", "--no-show-signature", f"--max-count={_MOST_VERSIONS}", "--format=%H %ct")
    try:
        listing = git.run("--literal-pathspecs", "log", *options, "HEAD", "--", name).decode()
        seconds = dict(line.split() for line in reversed(listing.splitlines()))
        contents = git.objects(f"{sha}:{name}" for sha in seconds)
    except GitError:  # it has no commit yet, or is another user's
        return []
    versions = []
    for sha, at in seconds.items():
        with suppress(KeyError, ValueError, RecursionError, OverflowError, PipelineError):
            values = tidy_keys(tomllib.loads(contents[f"{sha}:{name}"].decode("utf-8-sig")))
            declared: dict[str, Any] = {
                key: values[key] for key in ("achievements", "only_declared", "skip_sources") if key in values
            }
            programme = programme_of(settings_from(declared, file, use_variables=False))
            versions.append(Version(datetime.datetime.fromtimestamp(int(at), datetime.UTC).date(), programme))
    return versions

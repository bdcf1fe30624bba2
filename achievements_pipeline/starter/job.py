"""Writes the job that publishes the pages from a host's CI."""

import json
import re
from contextlib import suppress
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from achievements_pipeline.errors import UsageError
from achievements_pipeline.locations import public_address
from achievements_pipeline.readers.git.program import Git, GitError
from achievements_pipeline.weblinks import project_page

HOSTS = {
    "github": (
        "github-actions.yml",
        ".github/workflows/hall-of-fame.yml",
        "Settings → Pages → Source: GitHub Actions",
    ),
    "gitlab": ("gitlab-ci.yml", ".gitlab-ci.yml", "Build → Pipeline schedules, daily"),
}
"""For each, our file, its place in a project, and the switch on the host."""


def package_address() -> str:
    """Say where pip finds what is installed here. It is empty for a folder that is on no server."""
    installed = distribution("achievements-pipeline")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if not origin:
        return f"{installed.name}=={installed.version}"
    url, commit = origin["url"], origin.get("vcs_info", {}).get("commit_id")
    if not url.startswith("file:"):
        return f"git+{public_address(url)}@{commit}" if commit else public_address(url)
    with suppress(GitError, OSError):
        git = Git(Path(url2pathname(urlsplit(url).path)))
        if page := project_page(git.run("config", "--get", "remote.origin.url").decode().strip()):
            return f"git+{page}.git@{commit or git.run('rev-parse', 'HEAD').decode().strip()}"
    return ""


def job_file(host: str, folder: Path, package: str, *, force: bool) -> tuple[Path, str]:
    """Return the file and its text. A `.gitlab-ci.yml` keeps what it has."""
    source, place, _ = HOSTS[host]
    path, text = folder / place, files(__package__).joinpath("jobs", source).read_text(encoding="utf-8")
    text = re.sub(r"(?m)^# .* set PACKAGE,.*\n", "", text).replace(" See docs/ci.md.", "")
    if package:
        text = re.sub(r"(?<=PACKAGE: ).*", lambda _: json.dumps(package), text)
    if not path.exists():
        return path, re.sub(r"(?:  #.*\n)*  stage: \.post", "  stage: deploy", text)
    if host == "github":
        if not force:
            raise UsageError(f"{path} exists; pass --force to replace it.")
        return path, text
    had = path.read_bytes().decode(errors="surrogateescape")
    if taken := re.search(r"(?m)^(pages|\.?hall-of-fame):", had):
        raise UsageError(f"{path} has the job {taken[1]} already; take it out, or add ours by hand.")
    return path, had + f"\n\n{text}".replace("\n", "\r\n" if "\r\n" in had else "\n")

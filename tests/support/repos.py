"""Real git repositories, built a commit at a time."""

import json
import os
import subprocess
from datetime import UTC, datetime, timedelta

ADA = "Ada Vale <ada@x.test>"
BO = "Bo Lund <bo@x.test>"


class Repo:
    """A working repository on `main`, whose commits are a day apart unless they are given a date."""

    def __init__(self, path):
        self.path = path
        self._clock = datetime(2014, 1, 1, 12, tzinfo=UTC)
        path.mkdir(parents=True)
        self.git("init", "--quiet", "--initial-branch=main", "--template=")

    def __str__(self):
        return str(self.path)

    @property
    def today(self):
        return self._clock.date()

    def git(self, *arguments, stdin=None, **variables):
        committer = {"GIT_COMMITTER_NAME": "Committer", "GIT_COMMITTER_EMAIL": "committer@x.test"}
        environment = os.environ | committer | variables
        done = subprocess.run(
            ["git", *arguments], cwd=self.path, env=environment, input=stdin, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().strip()

    def commit(
        self, author=ADA, message="Change", files=None, *, on=None, pins=None, committer=None, zone="+00:00"
    ):
        """Commit these files and submodule pins, and return the sha."""
        self._clock += timedelta(days=1)
        files = {"code.txt": str(self._clock)} if files is None else files
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(content, encoding="utf-8")
        if files:
            self.git("add", "--", *files)
        for path, sha in (pins or {}).items():
            self.git("update-index", "--add", "--cacheinfo", f"160000,{sha},{path}")
        when = f"{on or self.today}T12:00:00{zone}"
        name, _, email = author.removesuffix(">").partition(" <")
        committed = committer.removesuffix(">").split(" <") if committer else ()
        self.git(
            *("-c", "maintenance.auto=false"),
            *("commit", "--quiet", "--allow-empty", "--cleanup=verbatim", "--file=-"),
            stdin=message.encode(),
            GIT_AUTHOR_NAME=name,
            GIT_AUTHOR_EMAIL=email,
            GIT_AUTHOR_DATE=when,
            GIT_COMMITTER_DATE=when,
            **dict(zip(("GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"), committed, strict=False)),
        )
        return self.git("rev-parse", "HEAD")

    def commits(self, count, author=ADA):
        return [self.commit(author, f"Change {n}") for n in range(count)]

    def import_commits(self, counts):
        """Give each author so many empty commits, in one call of git."""
        stream, has_parent = "", bool(self.git("branch", "--list", "main"))
        for author in (author for author, count in counts.items() for _ in range(count)):
            self._clock += timedelta(days=1)
            signed = f"{author} {self._clock.timestamp():.0f} +0000"
            message = f"Change {self.path.name}"
            stream += (
                f"commit refs/heads/main\nauthor {signed}\ncommitter {signed}\ndata <<END\n{message}\nEND\n"
            )
            stream, has_parent = stream + "from refs/heads/main^0\n" * has_parent, False
        self.git("fast-import", "--quiet", stdin=stream.encode())

    def amend(self, message="Amended"):
        """Reword the last commit, and return its new sha."""
        self.git("commit", "--quiet", "--amend", "--allow-empty", f"--message={message}")
        return self.git("rev-parse", "HEAD")

    def move(self, name):
        self.path = self.path.rename(self.path.with_name(name))

    def describe(self, key, authors, maintainers=(), *, by=ADA, on=None):
        """Commit a `meta/libraries.json`."""
        entry = {"key": key, "name": key, "authors": authors, "maintainers": list(maintainers)}
        return self.commit(by, "Describe", {"meta/libraries.json": json.dumps(entry)}, on=on)

    def release(self, tag, pins, *, on=None, annotated=False):
        """Commit and tag a superproject's release. `pins` maps sibling repositories' names to shas."""
        modules = "".join(f'[submodule "{n}"]\n\tpath = libs/{n}\n\turl = ../{n}.git\n' for n in pins)
        pinned = {f"libs/{name}": sha for name, sha in pins.items()}
        self.commit("release[bot] <release@x.test>", tag, {".gitmodules": modules}, pins=pinned, on=on)
        self.git("tag", tag, *(["--message=A release"] if annotated else []))

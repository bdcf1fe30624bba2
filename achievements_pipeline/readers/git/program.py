"""Runs the git program. What a repository holds reaches git only on standard input, never as an argument."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.text import printable, without_secrets

MAX_FILE_BYTES = 1_000_000
"""The largest `.gitmodules`, `.mailmap` or `libraries.json` that is read."""

OLDEST_GIT = (2, 29)
"""The first with `fetch --no-write-fetch-head` and with SHA-256 repositories."""

# A git hook that calls us would pass these on, and they would point every command at its repository.
_REDIRECTIONS = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
)
_UNATTENDED = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "true",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": os.devnull,
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}


# We name each repository and let git search for none, which is all that `explicit` asks for.
_OPTIONS = ("-c", "safe.bareRepository=all", "-c", "advice.graftFileDeprecated=false")
# Unasked, git maps a whole pack into memory.
_FRUGAL = ("-c", "core.packedGitWindowSize=16m", "-c", "core.packedGitLimit=64m")
_NICER = 5
_SAFE_DIRECTORY = re.compile(r"git config --global --add safe\.directory .*")


class GitError(Exception):
    """Git could not do it. The message is git's reason, safe to show."""


@cache
def _require_version(program: str | None) -> None:
    said = subprocess.run([program or "git", "version"], capture_output=True, check=False).stdout
    found = re.match(rb"git version (\d+)\.(\d+)", said)
    if found and (version := (int(found[1]), int(found[2]))) < OLDEST_GIT:
        has, needed = (".".join(map(str, each)) for each in (version, OLDEST_GIT))
        raise PipelineError(f"The git on PATH is version {has}; install git {needed} or later.")


def _failure(stderr: bytes) -> GitError:
    _require_version(shutil.which("git"))
    lines = stderr.decode(errors="replace").strip().splitlines() or ["git failed"]
    if cure := next(filter(None, map(_SAFE_DIRECTORY.search, lines)), None):
        return GitError(f"another user owns it; if you trust it, run `{printable(cure[0])}`")
    if b"promisor remote" in stderr:
        return GitError(
            "it is a partial clone, which lacks old files; clone it without --filter, or name its URL instead"
        )
    reason = next((line for line in lines if line.startswith("fatal: ")), lines[-1]).removeprefix("fatal: ")
    return GitError(re.sub(r"(://[^\s?]*)\?[^\s']*", r"\1", without_secrets(printable(reason)))[:200])


@dataclass(frozen=True)
class Git:
    """Git, at work in one repository."""

    folder: Path

    def _start(
        self,
        arguments: Sequence[str],
        stdin: int | IO[bytes],
        stderr: int | IO[bytes],
        *,
        stdout: int | IO[bytes] = subprocess.PIPE,
        remote: bool = False,
    ) -> subprocess.Popen[bytes]:
        variables = {
            name: value for name, value in os.environ.items() if name not in _REDIRECTIONS
        } | _UNATTENDED
        variables["GIT_CEILING_DIRECTORIES"] = str(self.folder.parent)
        # With no protocol allowed, a partial clone cannot fetch, and so write, behind our back.
        variables["GIT_ALLOW_PROTOCOL"] = "file:git:http:https:ssh" if remote else "none"
        try:
            # In a session of its own, ssh has no terminal to ask for a password on.
            return subprocess.Popen(
                ["git", *_OPTIONS, *_FRUGAL, "-C", str(self.folder), *arguments],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=variables,
                start_new_session=remote,
            )
        except FileNotFoundError:
            raise PipelineError("The git program was not found; install git, or put it on PATH.") from None

    def run(self, *arguments: str, lines: Iterable[str] = ()) -> bytes:
        """Return a command's output."""
        with self._start(arguments, subprocess.PIPE, subprocess.PIPE) as process:
            output, errors = process.communicate("".join(f"{line}\n" for line in lines).encode())
        if process.returncode:
            raise _failure(errors)
        return output

    def run_remote(self, *arguments: str, seconds: int) -> bytes:
        """Return the output of a command that talks to another repository, or give up in time."""
        with self._start(arguments, subprocess.DEVNULL, subprocess.PIPE, remote=True) as process:
            try:
                output, errors = process.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                raise GitError(f"no answer in {seconds} seconds") from None
            finally:
                if process.returncode is None:
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            raise _failure(errors)
        return output

    @contextmanager
    def stream(self, *arguments: str, lines: Iterable[str]) -> Iterator[Iterator[bytes]]:
        """Give a command's output in chunks, and fail at the end if the command did."""
        with self._output(arguments, lines) as output:
            yield iter(lambda: output.read(1 << 16), b"")

    def spool(self, *arguments: str, lines: Iterable[str]) -> IO[bytes]:
        """Return a command's output in a temporary file, which the caller closes.

        It is work done ahead, so it gives way to the process that has the earlier output to parse.
        """
        with ExitStack() as on_failure:
            output = on_failure.enter_context(tempfile.TemporaryFile())
            with self._start(arguments, subprocess.PIPE, subprocess.PIPE, stdout=output) as process:
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICER)
                _, errors = process.communicate("".join(f"{line}\n" for line in lines).encode())
            if process.returncode:
                raise _failure(errors)
            on_failure.pop_all()
        output.seek(0)
        return output

    def beginnings(self, ids: Sequence[str], most: int) -> Iterator[tuple[int, bytes]]:
        """Yield each object's size and its first bytes, and hold no more than those."""
        with self._output(("cat-file", "--batch"), ids) as output:
            for _ in ids:
                if not (size := output.readline().split()[2:]):
                    raise GitError("an object is missing")
                left = int(size[0]) + 1  # a line end follows
                left -= len(beginning := output.read(min(left - 1, most)))
                while left and (skipped := output.read(min(left, 1 << 20))):
                    left -= len(skipped)
                yield int(size[0]), beginning

    @contextmanager
    def _output(self, arguments: Sequence[str], lines: Iterable[str]) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
            given.write("".join(f"{line}\n" for line in lines).encode())
            given.seek(0)
            with self._start(arguments, given, errors) as process:
                assert process.stdout is not None
                yield process.stdout
            if process.returncode:
                errors.seek(0)
                raise _failure(errors.read())

    def objects(self, names: Iterable[str]) -> dict[str, bytes]:
        """Read many objects in two calls. Those that are missing or too large are left out."""
        asked = list(dict.fromkeys(names))
        if not asked:
            return {}
        answers = (line.split() for line in self.run("cat-file", "--batch-check", lines=asked).splitlines())
        ids = {
            name: fields[0].decode()
            for name, fields in zip(asked, answers, strict=True)
            if len(fields) == 3 and int(fields[2]) <= MAX_FILE_BYTES
        }
        wanted = list(dict.fromkeys(ids.values()))
        output, position, contents = self.run("cat-file", "--batch", lines=wanted) if ids else b"", 0, {}
        for object_id in wanted:
            start = output.index(b"\n", position) + 1
            end = start + int(output[position:start].split()[2])
            contents[object_id], position = output[start:end], end + 1
        return {name: contents[object_id] for name, object_id in ids.items()}

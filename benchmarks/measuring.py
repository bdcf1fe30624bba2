"""Times whole commands, and prints a figure beside its target."""

import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ACHIEVEMENTS = str(Path(sys.executable).with_name("achievements"))
PROJECT = Path(__file__).parent.parent


class Cost(NamedTuple):
    """What a command took."""

    seconds: float
    megabytes: float
    """The peak of its largest process, which may be git."""
    own_megabytes: float


def cost(
    command: Sequence[object], *, times: int = 1, folder: Path | None = None, **variables: object
) -> Cost:
    """Run a command, with none of the caller's own settings, and return its median cost."""
    inherited = {
        name: v for name, v in os.environ.items() if not name.startswith(("ACHIEVEMENTS_", "DAGSTER_"))
    }
    environment = inherited | {name: str(value) for name, value in variables.items()}
    costs = []
    for _ in range(times):
        started = time.perf_counter()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(list(map(str, command)), env=environment, cwd=folder, **quiet) as process:
            peak = [0]
            threading.Thread(target=_watch_peak, args=(process.pid, peak), daemon=True).start()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"This failed: {' '.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss / 1024, peak[0] / 1024))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _watch_peak(pid: int, peak: list[int]) -> None:
    with suppress(OSError):
        while found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peak[0] = int(found[1])
            time.sleep(0.1)


def verdict(
    what: str, value: float, *, most: float | None = None, least: float | None = None, unit: str = "x"
) -> None:
    """Print whether a target is met."""
    is_met = value <= most if most else value >= least
    target = f"at most {most}" if most else f"at least {least}"
    print(f"  {what:<58}{value:8.2f}{unit}  {'met' if is_met else 'MISSED'} ({target}{unit})")

"""Times whole commands, and prints a figure beside its target."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ACHIEVEMENTS = str(Path(sys.executable).with_name("achievements"))


class Cost(NamedTuple):
    """What a command took."""

    seconds: float
    megabytes: float


def cost(command: Sequence[object], *, times: int = 1, **variables: object) -> Cost:
    """Run a command, with none of the caller's own settings, and return its median cost."""
    inherited = {
        name: v for name, v in os.environ.items() if not name.startswith(("ACHIEVEMENTS_", "DAGSTER_"))
    }
    environment = inherited | {name: str(value) for name, value in variables.items()}
    costs = []
    for _ in range(times):
        started = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(list(map(str, command)), env=environment, **quiet) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"This failed: {' '.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss / 1024))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def verdict(
    what: str, value: float, *, most: float | None = None, least: float | None = None, unit: str = "x"
) -> None:
    """Print whether a target is met."""
    is_met = value <= most if most else value >= least
    target = f"at most {most}" if most else f"at least {least}"
    print(f"  {what:<58}{value:8.2f}{unit}  {'met' if is_met else 'MISSED'} ({target}{unit})")

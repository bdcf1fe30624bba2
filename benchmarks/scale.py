"""How time and memory grow from 10,000 commits to a million: `python -m benchmarks.scale [FOLDER]`.

A folder keeps the invented histories from one run to the next.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.history import SETTINGS, grow
from benchmarks.measuring import ACHIEVEMENTS, PROJECT, Cost, cost, verdict

SMALL, MIDDLE, LARGE = 10_000, 100_000, 1_000_000
_NEW, _TIMES, _TURNS = 100, 3, 9
_WEEK, _WHOLE = "100 new commits, with pages", "first release, with pages"
_RENDERING = "rendering alone, for those"
_QUESTIONS = ("thanks", "explain", "leaderboard")
_OF_EVERYONE = ("roles", "trends")
_ROLE = '[roles.voter]\nwithin = "10 years"\nneeds = { code-commits = 10 }\n'


def measure(size: int, histories: Path, folder: Path) -> dict[str, Cost]:
    """Run every command on one history."""
    if not (history := histories / f"{size}.git").exists():
        grow(history, 1, size)
    subprocess.run(["git", "clone", "--quiet", "--bare", history, own := folder / "history.git"], check=True)
    (config := folder / "achievements.toml").write_text(f'repositories = ["history.git"]\n{SETTINGS}')
    command = [ACHIEVEMENTS, "--config", config]
    found = {
        "first release": cost([*command, "release"]),
        "nothing new": cost([*command, "release"], times=_TIMES),
    }
    author = subprocess.check_output(
        ["git", "-C", own, "log", "-1", "--format=%an", "main~1000"], text=True
    ).strip()
    config.write_text(f"{config.read_text()}\n{_ROLE}")
    questions = (*_QUESTIONS, *_OF_EVERYONE)
    # In turn, so that a slow minute falls on all alike.
    turns = [
        [cost([*command, each, *[author] * (each == "explain")]) for each in questions] for _ in range(_TURNS)
    ]
    for question, costs in zip(questions, zip(*turns, strict=True), strict=True):
        found[question] = sorted(costs)[_TURNS // 2]
    found["report"] = cost([*command, "report", "--out", folder / "pages"])
    grow(own, size + 1, size + _NEW)
    found["100 new commits"] = cost([*command, "release"])
    rendering = [sys.executable, "-m", "benchmarks.rendering", config, folder / "pages"]
    found[_RENDERING] = Cost(float(subprocess.check_output(rendering, cwd=PROJECT)), 0, 0)
    config.write_text(f'report_dir = "pages"\n{config.read_text()}')
    found["nothing new, with pages"] = cost([*command, "release"], times=_TIMES)
    later = []
    for turn in range(1, _TIMES + 1):
        grow(own, size + turn * _NEW + 1, size + (turn + 1) * _NEW)
        later.append(cost([*command, "release"]))
    found[_WEEK] = sorted(later)[_TIMES // 2]
    (fresh := folder / "fresh").mkdir()
    (fresh / config.name).write_text(config.read_text().replace("history.git", "../history.git"))
    found[_WHOLE] = cost([ACHIEVEMENTS, "--config", fresh / config.name, "release"])
    for name, each in found.items():
        memory = f"{each.megabytes:6.0f} MB, or {each.own_megabytes:.0f} without git" * bool(each.megabytes)
        print(
            f"  {size:>9,}  {name:<28}{each.seconds:8.2f} s{memory}",
            flush=True,
        )
    return found


def main(kept: str = "") -> None:
    """Measure, and print each ratio beside its target."""
    found = {}
    with tempfile.TemporaryDirectory() as histories:
        for size in (SMALL, MIDDLE, LARGE):
            with tempfile.TemporaryDirectory() as folder:
                found[size] = measure(size, Path(kept or histories), Path(folder))
    small, middle, large = found.values()
    for name in (_WHOLE, _WEEK):
        verdict(
            f"{name}: memory, over that at 100,000", large[name].megabytes / middle[name].megabytes, most=1.5
        )
        verdict(f"{name}: memory", large[name].megabytes, most=400, unit=" MB")
        verdict(f"{name}: time, over that at 100,000", large[name].seconds / middle[name].seconds, most=11)
    for name in ("nothing new", "nothing new, with pages"):
        verdict(f"{_WEEK}, over {name}", large[_WEEK].seconds / large[name].seconds, most=2)
    idle = large["nothing new"].seconds
    print(f"  its floor, nothing new and rendering alone: {(idle + large[_RENDERING].seconds) / idle:.2f}x")
    for name in _OF_EVERYONE:
        verdict(f"{name}, over leaderboard", large[name].seconds / large["leaderboard"].seconds, most=3)
    for name, most in {"nothing new": 1.5, **dict.fromkeys(_QUESTIONS, 2)}.items():
        verdict(f"{name}: time, over that at 10,000", large[name].seconds / small[name].seconds, most=most)


if __name__ == "__main__":
    main(*sys.argv[1:])

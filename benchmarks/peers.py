"""A release beside the tools that also read a whole history: `python -m benchmarks.peers CHECKOUT`.

A peer that is not on the path is left out.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import tomlkit

from achievements_pipeline.readers.git.survey import survey_repositories
from achievements_pipeline.settings import load_settings
from benchmarks.commands import write_plan
from benchmarks.measuring import ACHIEVEMENTS, PROJECT, cost, verdict


def main(given: str) -> None:
    """Measure, with the achievements that `init` writes and without the pages."""
    checkout = Path(given).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        command = [ACHIEVEMENTS, "--config", config := Path(scratch, "achievements.toml")]
        cost([*command, "init", checkout])
        settings = tomlkit.parse(config.read_text())
        del settings["report_dir"]
        config.write_text(tomlkit.dumps(settings))
        loaded = load_settings(config, use_variables=False)
        [project] = survey_repositories([str(checkout)], loaded).projects
        plan = write_plan(Path(scratch), loaded, [project.root])
        contenders = {
            "git log": ["git", "log", "--name-only", "--no-renames", *project.root.tips],
            "git shortlog": ["git", "shortlog", "-sn", "HEAD"],
            "onefetch": ["onefetch"],
            "git-quick-stats": ["git-quick-stats", "--detailed-git-stats"],
            "perceval": ["perceval", "git", checkout, "--git-path", Path(scratch, "perceval"), "--json-line"],
            "bare release": [sys.executable, "-m", "benchmarks.bare", plan, Path(scratch, "bare")],
            "first release": [*command, "release"],
            "nothing new": [*command, "release"],
            "report": [*command, "report", "--out", Path(scratch, "pages")],
        }
        found = {}
        for name, call in contenders.items():
            if shutil.which(call[0]):
                each = found[name] = cost(call, folder=checkout, PYTHONPATH=PROJECT)
                ratio = each.seconds / found["git log"].seconds
                print(f"  {name:<16}{each.seconds:8.1f} s{ratio:7.2f}x{each.megabytes:6.0f} MB", flush=True)
        rendering = [sys.executable, "-m", "benchmarks.rendering", config, Path(scratch, "again")]
        seconds = float(subprocess.check_output(rendering, cwd=PROJECT))
        print(f"  {'rendering alone':<16}{seconds:8.1f} s{seconds / found['git log'].seconds:7.2f}x")
    for name, most in (("first release", 2), ("report", 1.5)):
        verdict(f"{name}, over git log", found[name].seconds / found["git log"].seconds, most=most)


if __name__ == "__main__":
    main(*sys.argv[1:])

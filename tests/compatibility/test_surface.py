"""A program that follows a released manual finds every command, flag, setting, job and asset that it used."""

import pytest

from tests.compatibility.stored import HERE, RELEASES
from tests.compatibility.surface import names


def _is_widened(line, today):
    """A command may come to do without its note or argument, and a pattern may gain a choice."""
    if line.startswith("setting release_tags"):
        return any(each.startswith(line.removesuffix("')") + "|") for each in today)
    if line == "achievements init: requires argument":
        return True
    return ": requires " in line and line.removesuffix(" --note") in today


@pytest.mark.parametrize("commit", RELEASES.values())
def test_every_command_flag_setting_job_and_asset_is_there(commit):
    today = names()
    changed = set((HERE / commit / "names.txt").read_text().splitlines()) - set(today)
    assert {line for line in changed if not _is_widened(line, today)} == set()

"""A program that was written against a released commit finds every name that it used."""

import dataclasses
import importlib
from itertools import takewhile

import pytest

from tests.compatibility.stored import RELEASED
from tests.compatibility.surface import PACKAGE, other_names, parameters


def _is_required(word):
    return "=" not in word and not word.startswith("*")


def _positional(words):
    return [word.partition("=")[0] for word in takewhile(lambda word: not word.startswith("*"), words)]


def accepts_every_call(today, released):
    """Tell whether each call that fitted the released parameters fits today's, and means the same."""
    defaults = {word.partition("=")[0]: word for word in today}
    return (
        _positional(today)[: len(_positional(released))] == _positional(released)
        and all(
            word in today or (_is_required(word) and word in defaults) for word in released if word != "*"
        )
        and all(word in released for word in today if _is_required(word))
    )


def fault_in(line):
    path, bracket, listed = line.removesuffix(")").partition("(")
    module, _, name = path.partition(":")
    try:
        value = importlib.import_module(f"{PACKAGE}.{module}")
        for part in filter(None, name.split(".")):
            fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
            is_field = not bracket and part in (*fields, *getattr(value, "model_fields", ()))
            value = None if is_field and "." in name else getattr(value, part)
    except (ImportError, AttributeError) as error:
        return str(error)
    if bracket and not accepts_every_call(parameters(value), listed.split(", ") if listed else []):
        return f"it now takes {parameters(value)}"
    return None


def test_every_module_function_class_and_argument_is_there():
    lines = (RELEASED / "python.txt").read_text().splitlines()
    assert {line: fault for line in lines if (fault := fault_in(line))} == {}


def _is_widened(line, today):
    """A command may come to do without its note, and a pattern may gain a choice."""
    if line.startswith("setting release_tags"):
        return any(each.startswith(line.removesuffix("')") + "|") for each in today)
    return ": requires " in line and line.removesuffix(" --note") in today


def test_every_command_flag_setting_job_and_asset_is_there():
    today = other_names()
    changed = set((RELEASED / "names.txt").read_text().splitlines()) - set(today)
    assert {line for line in changed if not _is_widened(line, today)} == set()


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("text:counted(number, singular, plural=None)", True),
        ("text:counted(number, singular)", True),
        ("text:counted(number, singular, plural)", True),
        ("text:counted(number)", False),
        ("text:counted(singular, number)", False),
        ("text:counted(number, word, plural=None)", False),
        ("text:counted(number, singular, plural='')", False),
        ("text:counted(number, singular, *, loud=False)", False),
        ("text:uncounted", False),
        ("names:Identity.age", False),
        ("nowhere", False),
    ],
)
def test_the_check_tells_a_break_from_an_addition(line, is_kept):
    assert (fault_in(line) is None) == is_kept

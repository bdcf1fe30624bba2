import subprocess
from pathlib import PurePosixPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from achievements_pipeline.upstream.gitmodules import Submodule, parse_gitmodules, resolve_url
from tests.properties.strategies import examples, soup


def _joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map("".join)


def _run_of(*words):
    return st.lists(st.sampled_from(words), max_size=5).map("".join)


headers = _joined(
    ["[submodule ", "[SubModule\t"], ['"'], _run_of("a", "ü.b", " ", "]", "#", '\\"', "\\\\"), ['"]']
)
values = _run_of("libs/a", "../ü.git", " ", '" # ; "', '""', '\\"', "\\\\", "\\t", "\\n", "\\\n", "=", "[x]")
line_ends = st.sampled_from(["\n", "  \n\n", " # path = no\n", ';"\n', '\n# [submodule "no"] \\\n'])
sections = _joined(
    headers | headers | st.sampled_from(["[submodule.Old]", "[core]", '[remote "a"]']),
    line_ends | st.just(" "),
    _joined(["\tpath = ", "PATH=", "path\t= "], values, line_ends),
    _joined(["\turl = ", "Url=", "urls = "], values, line_ends),
    st.just("") | _joined(["\tbranch = ", "url = "], values, line_ends),
)
files = st.builds(
    lambda start, text, line_end: (start + text.replace("\n", line_end)).encode(),
    st.sampled_from(["", "\ufeff"]),
    st.lists(sections, min_size=1, max_size=4).map("".join),
    st.sampled_from(["\n", "\r\n"]),
)


def _as_git_reads_it(content):
    listing = subprocess.check_output(["git", "config", "--file=-", "--null", "--list"], input=content)
    found = {}
    for setting in listing.decode().split("\0"):
        key, _, value = setting.partition("\n")
        if key.startswith("submodule."):
            name, _, variable = key.removeprefix("submodule.").rpartition(".")
            found.setdefault(name, {})[variable] = value
    return [
        Submodule(name, v["path"], v["url"]) for name, v in found.items() if v.get("path") and v.get("url")
    ]


@examples(100)
@given(files)
def test_a_valid_file_is_read_as_git_reads_it(content):
    assert parse_gitmodules(content) == _as_git_reads_it(content)


@examples(100)
@given(soup("[", "]", "submodule", '"', "\\", "path", "url", "=", "#"), st.binary(max_size=4))
def test_broken_lines_cost_no_later_section(text, junk):
    content = junk + text.encode() + b'\n\n[submodule "last"]\npath = libs/a\nurl = ../a\n'
    assert Submodule("last", "libs/a", "../a") in parse_gitmodules(content)


@pytest.mark.parametrize("start", [b"[", b'[submodule "', b"url", b"url =", b'url = "'])
@pytest.mark.parametrize("unit", [b" ", b"a", b'\\"', b"[", b"\\\n"])
def test_a_long_unfinished_statement_gives_nothing(start, unit):
    assert parse_gitmodules(start + unit * 100_000) == []


@examples(200)
@given(
    st.sampled_from(["", "file://", "https://git.test", "git@git.test:"]),
    _joined(["../", "./", ""], _run_of("../", "./", "/", "..", "lib", "-x", "%2e", "\\", ":", "@", "\n")),
)
@example("", "../../other")
def test_a_url_never_leads_off_the_host_or_out_of_the_folder(host, url):
    resolved = resolve_url(f"{host}/srv/org/super", url)
    if resolved is not None:
        assert url.startswith(".") and resolved.startswith(f"{host}/")
        path = PurePosixPath(resolved.removeprefix(host))
        assert ".." not in path.parts and not set(str(path)) & set("%\\:\n")
        assert "git.test" in host or path.is_relative_to("/srv/org")

"""`achievements init`."""

import re
import tomllib
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.repository import Release
from achievements_pipeline.starter.demo_history import History
from achievements_pipeline.starter.ladders import has_rare_top, ladder_for
from achievements_pipeline.starter.paths import Layout
from achievements_pipeline.starter.releases import release_patterns

PEOPLE = [Identity(f"{name} Vale", f"{name}@x.test") for name in ("Ada", "Bo", "Cy", "Di", "Ed")]


def write_history(folder):
    history, start = History(), datetime(2020, 1, 1, tzinfo=UTC)
    history.commit(PEOPLE[0], start, "Begin", {"README": "The WickLamp's manual. WickLamp burns."})
    history.commit(Identity("Lamp Automation", "deploy@x.test"), start, "Bump", {"version": "1"})
    for n in range(1, 61):
        author, at = PEOPLE[min(n % 12 // 2, n % 5)], start + timedelta(days=9 * n)
        path = ("Documentation/guide.txt", "t/one.sh", "po/sv.po", "src/a.c")[n % 4]
        credits = f"Reviewed-by: {PEOPLE[1]}\nSigned-off-by: {author}" + "\nReported-by: @moth" * (n % 6 == 0)
        history.commit(author, at, f"{'Fix' if n % 7 == 0 else 'Change'} it\n\n{credits}", {path: str(n)})
        if n % 15 == 0:
            history.annotated_tag(f"wicklamp-1_{n}", PEOPLE[0], at)
            history.tag(f"wicklamp-2_{n}-pre1")
    history.write(folder / "wicklamp.git")


def test_init_then_release_gives_what_it_printed(new):
    write_history(new.folder)
    new.config.unlink()

    printed = new.run("init", "wicklamp.git").stdout

    assert sorted(path.name for path in new.folder.iterdir()) == ["achievements.toml", "wicklamp.git"]
    written = tomllib.loads(new.config.read_text())
    assert (written["community_name"], written["repositories"]) == ("WickLamp", ["wicklamp.git"])
    assert written["bots"] == ["Lamp Automation"] and "and 4 releases" in printed
    assert list(written["achievements"]) == [
        *("code-commits", "documentation", "tests", "translations", "fixes"),
        *("patch-review", "bug-reports", "active-months"),
    ]
    assert "Warning" not in new.run("release").stderr
    ladders = new.json("tiers")
    assert [ladder["achievement"] for ladder in ladders] == list(written["achievements"])
    for ladder in ladders:
        rungs = " ".join(f"{rung['holders']} at {rung['threshold']}" for rung in ladder["rungs"])
        assert rungs in " ".join(printed.split()) and ladder["rungs"][-1]["holders"]
    assert "Bug reporter" in (new.folder / "hall-of-fame/index.html").read_text()


def test_init_replaces_a_file_only_with_force_and_reads_nothing_from_it(new):
    repo = new.repo("odd \"name' \\")
    repo.commit()
    new.config.write_text("not = toml = at all")
    assert "pass --force" in new.run("init", repo, status=2).stderr
    assert new.config.read_text() == "not = toml = at all"

    new.run("init", repo.path.as_uri(), "--force")
    new.run("--config", "other/mine.toml", "init", repo)

    assert new.settings.repositories == (repo.path.as_uri(),)
    assert tomllib.loads((new.folder / "other/mine.toml").read_text())["repositories"] == [str(repo)]


def test_init_writes_nothing_where_there_is_no_history(new):
    new.config.unlink()
    (sound := new.repo("sound")).commit()
    for addresses in (["missing"], [new.repo("empty")], [sound, "missing"]):
        assert new.run("init", *addresses, status=1).stderr.count("Error:") == 1
    assert not new.config.exists()


@given(st.lists(st.integers(1, 30) | st.integers(1, 30_000), min_size=1, max_size=200))
def test_a_ladder_welcomes_a_newcomer_and_its_top_is_rare_and_held(counts):
    ladder = ladder_for(counts)
    assert ladder[0] == 1 and len(ladder) <= 5 and list(ladder) == sorted(set(ladder))
    holders = sum(count >= ladder[-1] for count in counts)
    assert holders >= 1 and (holders <= max(len(counts) / 20, 1)) == has_rare_top(counts)


def test_a_ladder_rises_evenly_in_round_numbers():
    assert ladder_for([28_494, *range(1000, 480, -25), *[30] * 200, *[1] * 2000]) == (1, 5, 25, 100, 500)
    assert ladder_for([1500, 12, 11, 10, *[1] * 480]) == (1, 2, 5, 10, 20)


@pytest.mark.parametrize(
    ("releases", "others"),
    [
        ("wick-7_1 wick-7_1_1 wick-8_0_0", "wick-7_2-pre1 tiny-wick-7_1 before_cleanup rc-8_0_0-1"),
        ("v0.99.9a v1.0 v1.0.1", "v1.1-rc0 gui-0.1.0 gui-0.2.0"),
        ("0.1 0.2 v0.3.0 v1.0.0", "v1.0.0-beta.1 nightly"),
        ("REL_10_0 REL_10_1", "REL_10_BETA1 REL_10_RC1"),
        ("1.0.Final 1.1.Final", "1.1.CR1"),
        ("", "latest stable"),
    ],
)
def test_the_release_tags_are_found(releases, others):
    tags = [Release(name, name, date(2020, 1, 1)) for name in f"{releases} {others}".split()]
    pattern = "|".join(release_patterns(tags, "wick"))
    assert [tag.name for tag in tags if re.fullmatch(pattern, tag.name)] == releases.split()


def test_tags_that_were_renamed_both_count_and_a_second_name_for_a_release_does_not():
    old = [Release(f"wick-0_{n}", f"old{n}", date(2010, n, 1)) for n in (1, 2, 3)]
    new = [Release(f"v{m}.{n}", f"new{n}", date(2020, n, 1)) for n in (1, 2, 3) for m in (0, 3)]
    pattern = "|".join(release_patterns([*old, *new], "wick"))
    assert [tag for tag in old + new if re.fullmatch(pattern, tag.name)] == old + new[1::2]


def test_paths_are_those_that_the_project_has():
    files = "Documentation/a.txt Documentation/RelNotes/1.txt CHANGELOG.md wick.1 wick.spec.in t/a.sh"
    layout = Layout(f"{files} web/a.spec.ts vendor/x/a_test.go lang/lexer.c".encode().split())
    assert layout.documentation() == ["Documentation/", "/*.[1-8]", "!RelNotes/"]
    assert (layout.tests(), layout.ci()) == (["/t/", "*.spec.ts"], [])


def test_init_counts_no_merge_sweeps_only_its_own_and_points_at_doubts_once(new):
    repo = new.repo()
    repo.commit("Ada Vale <ada@x.test>", files={"testing/a.py": ""})
    repo.git("checkout", "--quiet", "-b", "topic")
    repo.commit("A. Vale <vale@y.test>", on="2021-01-01")
    repo.git("checkout", "--quiet", "main")
    merger = {"GIT_AUTHOR_NAME": "Ada Vale", "GIT_AUTHOR_EMAIL": "ada@x.test"}
    repo.git("merge", "--quiet", "--no-ff", "--no-edit", "topic", **merger)
    repo.git("tag", "v1.0.0+20240101", "--message=A release")
    new.config.unlink()

    printed = new.run("init", repo).stdout + new.run("release").stdout

    assert "and 1 release," in printed and "- Ada Vale and A. Vale may be one person" in printed
    boards = {each["badge"]: [row["count"] for row in each["leaders"]] for each in new.json("leaderboard")}
    assert boards == {"code-commits": [1, 1], "tests": [1]}
    paths = " ".join(map(str, (new.folder / "hall-of-fame").rglob("*")))
    assert not re.search(
        r"skip_sources|commits.master|library|publisher", printed + new.config.read_text() + paths
    )
    assert "Worth a look" not in new.run("release").stdout


def test_init_proposes_nothing_that_the_project_has_given_up(new):
    new.config.unlink()
    repo = new.repo()
    for n in range(6):
        repo.commit(str(PEOPLE[0]), f"Old\n\nReviewed-by: {PEOPLE[1]}", {"po/sv.po": str(n)}, on="2014-01-01")
    repo.git("tag", "v1.0")
    repo.git("rm", "--quiet", "po/sv.po")
    repo.commit(str(PEOPLE[0]), f"New\n\nTested-by: {PEOPLE[1]}", on="2020-01-01")

    new.run("init", repo)

    written = tomllib.loads(new.config.read_text())["achievements"]
    assert (list(written), written["code-commits"]["paths"]) == (["code-commits"], ["*"])


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "# LanternKit\n\nA kit.", "docs/README.md": "# Kit"},
        {"README.md": "<h1><img src=a>\n LanternKit</h1>\nRun kit now."},
        {".github/README.md": "# LanternKit"},
        {"docs/README.md": "# LanternKit"},
    ],
)
def test_the_readmes_title_names_the_community(new, files):
    new.config.unlink()
    (repo := new.repo("kit")).commit(files=files)
    new.run("init", repo)
    assert new.settings.community_name == "LanternKit"


def test_a_readme_that_is_a_link_names_the_community(new):
    new.config.unlink()
    repo = new.repo("kit")
    (repo.path / "README.md").symlink_to("./packages/kit/README.md")
    repo.git("add", "README.md")
    repo.commit(files={"packages/kit/README.md": "# LanternKit"})
    new.run("init", repo)
    assert new.settings.community_name == "LanternKit"


@pytest.mark.parametrize(
    ("name", "readme", "expected"),
    [
        ("wicks", "# Lantern Wicks\n\nAll wicks, and more wicks.", "Lantern Wicks"),
        ("wicks", "# Lantern Wicks &emsp; [![Build]][ci] ![Size](size.svg)", "Lantern Wicks"),
        ("cli", "# Get going\n\nThe CLI for Lantern.", "Lantern CLI"),
        ("server", "", "lantern server"),
        ("android", "# Lantern", "Lantern"),
        ("wicks", "# Oil Wicks\n\nOil Wicks is a set of wicks.", "Oil Wicks"),
        ("wicktrimmer", "## About\n\n*Wick Trimmer* is small. Run wicktrimmer.", "Wick Trimmer"),
        ("ulamp", "# Lamp Tracker\n\nLamp Tracker is free software.", "Lamp Tracker"),
        ("ulamp", "# Get going\n\nGet going with this.", "ulamp"),
    ],
)
def test_a_repository_whose_name_says_little_is_named_by_its_owner_or_readme(new, name, readme, expected):
    new.config.unlink()
    (repo := new.repo(name)).commit(files={"README.md": readme})
    repo.git("remote", "add", "origin", f"https://forge.test/lantern/{name}.git")
    new.run("init", repo)
    assert new.settings.community_name == expected


def test_a_change_to_the_list_of_languages_is_no_translation(new):
    new.config.unlink()
    repo = new.repo()
    repo.commit(str(PEOPLE[0]))
    repo.commit(str(PEOPLE[0]), files={"po/LINGUAS": "sv"})
    repo.commit(str(PEOPLE[1]), files={"po/sv.po": ""})
    new.run("init", repo)
    new.run("release")
    boards = {
        each["achievement"]: {row["name"]: row["count"] for row in each["leaders"]}
        for each in new.json("leaderboard")
    }
    assert boards == {"code-commits": {"Ada Vale": 1}, "translations": {"Bo Vale": 1}}


@pytest.mark.parametrize(
    ("subject", "beside"),
    [
        ("Translated using Weblate (Swedish)", "po/lamp.pot"),
        ("Added translation using Weblate (Swedish)", "po/lamp.pot"),
        ("Translations update from Hosted Weblate (#7)", "po/lamp.pot"),
        ("Add Swedish", "po/LINGUAS"),
    ],
)
def test_a_file_that_comes_with_a_translation_makes_no_committers(new, subject, beside):
    new.config.unlink()
    repo = new.repo()
    repo.commit(str(PEOPLE[0]))
    repo.commit(str(PEOPLE[1]), subject, {"po/sv.po": "1", beside: "1"})
    new.run("init", repo)
    new.run("release")
    boards = {
        each["achievement"]: [row["name"] for row in each["leaders"]] for each in new.json("leaderboard")
    }
    assert boards == {"code-commits": ["Ada Vale"], "translations": ["Bo Vale"]}

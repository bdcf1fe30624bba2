"""What users stored with a released commit opens, whole."""

import hashlib
from collections import defaultdict
from pathlib import Path

import pytest
import sqlalchemy as sa

from achievements_pipeline.store import migrations
from achievements_pipeline.store import tables as t
from tests.compatibility import story
from tests.compatibility.stored import assert_the_same_answers, corrected, released_answers
from tests.decisions.rebuilding import assert_a_rebuild_gives_the_same_pages

standalone = pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
LANDED = {
    "0001_first_tables.py": "eca853e83bdde59eba6f39c5348c10ca9bd5d02ae85bb85d77dcf87c810d0707",
    "0002_declared_achievements.py": "e3822921d28fe4cbcffb194012aab5b7cdd96d3d5ed55cb6218c3f6c2c6fd137",
    "0003_right_credit.py": "7b75de3447a55ac41206578fa7b33ebe230a6733925230b4b8adae7e80b28069",
    "0004_releases_and_titles.py": "6170366b78a9c65a84dae4f2a3e0b10ad1228fbaf256d3e2372ca75889d6b4c7",
    "0005_lists_and_forges.py": "6bc09e51d1eaa6846b60c0768cbc3af9b06eb97269af11bab172f750e9c752a2",
    "0006_jobs_and_undo.py": "fddd7852058843728df7b1ba6db10692d929c363622cea954e68f3aca3809b48",
    "0007_memos.py": "edad9c1aa5db5a76153d6b12a4dd7f843a1dd238a01009a4c03f60812d9ec984",
    "0008_decisions_and_inputs.py": "20ed92ffde12a2a2790f9bfd2610b56acb876eaa753bf976704aed507411ed28",
    "0009_contributions.py": "67704bd075b1c72d6f65969d5236e9fcf0506f4d8f10f71e048601d62f5c08f5",
    "0010_covering_index.py": "03d66018476d17b7f3cc019722fdaab6693d32df194e039fe3985bd8426d09fa",
}


_CACHES = ("pipeline_tally", "pipeline_tallied", "pipeline_revision", "pipeline_memo", "pipeline_resolution")
_OF_WORK = "kind, signature_id, key, done_at, repository_id, author_id"
_OF_COMMITS = "repository_id, key, current_sha, done_at, version_id, title"
_MOVED = {
    "pipeline_caption": (
        f"{_OF_COMMITS} FROM pipeline_caption WHERE key IN (SELECT sha FROM libraries_commit)",
        f"{_OF_COMMITS} FROM pipeline_contribution WHERE kind = 'commits'",
    ),
    "pipeline_work": (
        f"{_OF_WORK}, achievement, place, link FROM pipeline_work",
        f"{_OF_WORK}, coalesce(slug, ''), location, link FROM pipeline_contribution"
        " LEFT JOIN badges_achievement ON labels LIKE '%\n' || slug || '\n%' AND location IS NULL"
        " WHERE slug IS NOT NULL OR location IS NOT NULL",
    ),
}
"""For each table whose rows became contributions, a select before and one after."""


def select(url, text):
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        return set(connection.execute(sa.text(f"SELECT {text}")))


def rows_by_table(url, columns=None):
    """Read the database without the product: these columns of these tables, or all that there are."""
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        schema = sa.inspect(connection)
        names = set(schema.get_table_names()) - {migrations.VERSION_TABLE}
        columns = columns or {name: [c["name"] for c in schema.get_columns(name)] for name in names}
        selects = {n: sa.select(sa.table(n, *map(sa.column, columns[n]))) for n in columns}
        return columns, {name: sorted(map(repr, connection.execute(rows))) for name, rows in selects.items()}


def test_every_row_is_still_there_and_every_answer_is_the_same(released, version, kind):
    columns, _ = rows_by_table(released.url)
    # The next release reads the history again, and keeps the sign-offs as clues.
    columns = {name: [each for each in own if each != "signed_off_as"] for name, own in columns.items()}
    _, before = rows_by_table(released.url, columns)
    moved = {name: select(released.url, _MOVED[name][0]) for name in _MOVED if name in columns}

    released.run("migrate")

    kept = {name: own for name, own in columns.items() if name not in (*_MOVED, *_CACHES)}
    assert rows_by_table(released.url, kept)[1] == {name: [*map(corrected, before[name])] for name in kept}
    assert all(moved.values()) and moved == {name: select(released.url, _MOVED[name][1]) for name in moved}
    assert_the_same_answers(version, kind, released)


@standalone
@pytest.mark.parametrize("version", ["0001"])
def test_a_release_adds_nothing_and_every_decision_holds(released):
    story.rewrite(story.write_inputs(released.folder)[0])
    kept = (t.grants, t.awards, t.tiers, t.members, t.badge_events, t.grant_events, t.member_events)
    before = [released.rows(table) for table in kept]

    assert "Recalculated 0 pairs and awarded 0 ranks" in released.run("release").stdout

    assert [released.rows(table) for table in kept] == before
    commits = {"Ada Vale": 7, "Bo Lund": 3, "A. Vale": 1, "Cy Marsh": 1, "Di Okoro": 1, "Ed Quist": 1}
    assert released.counts() == commits | {"Gus Thorn": 1}  # merged, split, amended, erased, and stale
    assert released.counts("mailing-list") == {"Bo Lund": 1}
    assert released.counts("documentation") == {"Ada Vale": 3}  # Bo's is invalidated, and Gus's is removed
    assert released.ranks("Ada Vale", "documentation") == ["bronze", "silver"]  # silver now needs 5
    assert released.ranks("Bo Lund") == []
    assert released.member("Ed Quist").is_hidden
    assert "Fay" not in str(released.dump())
    thanked = released.json("thanks", "--since", "2000-01-01")["contributors"]
    assert {each["name"]: each["counts"].get("code-commits") for each in thanked}["Ada Vale"] == 7
    assert all(
        each["title"]
        for each in released.json("explain", "Ada Vale", "--achievement", "documentation")["evidence"]
    )
    assert {(entry["mode"], entry["status"]) for entry in released.json("log")} == {
        *(("backfill", "finished"), ("backfill", "failed"), ("reconcile", "finished"))
    }


@pytest.mark.parametrize("kind", ["site"])
def test_a_release_on_the_site_adds_nothing(released):
    before = released.rows(t.grants), released.rows(t.awards)
    released.run("release")
    assert (released.rows(t.grants), released.rows(t.awards)) == before


def test_the_released_answers_leave_no_list_unseen(tmp_path):
    """The keys inside a list that was always empty would be held by nothing."""
    sizes = defaultdict(int)

    def walk(path, value):
        if isinstance(value, list):
            sizes[path] += len(value)
            for item in value:
                walk(path, item)
        for key, item in value.items() if isinstance(value, dict) else ():
            walk(f"{path}.{key}", item)

    for question, answer in released_answers("0001", "sqlite", tmp_path).items():
        walk(question if isinstance(question, str) else question[0], answer)
    assert "explain.badges.history" in sizes and [path for path in sizes if not sizes[path]] == []


def test_no_migration_that_has_landed_was_edited():
    folder = Path(migrations.__file__).parent / "versions"
    assert {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in LANDED} == LANDED


@pytest.mark.parametrize(
    ("version", "kind", "first"),
    [
        ("0001", "sqlite", ("members", "different", "Bo Lund", "Ed Quist")),
        ("0007", "sqlite", ("release",)),
        ("0007", "postgresql", ("backfill",)),
    ],
)
def test_the_first_command_that_writes_hands_every_decision_over(released, version, first):
    repo, _ = story.write_inputs(released.folder, story.LATER_AUTHORS if version > "0001" else ())
    released.configure(repositories=[str(repo)], report_dir="pages")  # the dropped commit is back

    released.run(*first)
    released.run("release")

    written = (released.folder / "decisions.toml").read_text()
    assert not [each for each in ("Fay", "Quist", "Lund", "@", "moderator") if each in written]
    assert_a_rebuild_gives_the_same_pages(released)

"""Encodings, cells and dates as files really have them."""

from datetime import date

import pytest

from achievements_pipeline.boost.review_keys import review_month
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.names import Identity
from achievements_pipeline.readers.identity.cells import people_in, plain_cell
from achievements_pipeline.settings import load_settings
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

HEADER = "author,title,date\n"


def posts_by(*names):
    return HEADER + "".join(f"{name},Post {n},2020-01-01\n" for n, name in enumerate(names))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("山田 太郎", "shift_jis"),
        ("Иван Ким", "koi8-r"),
        ("Иван Ким", "cp1251"),
        ("王 伟", "gbk"),
        ("Paweł Gałka", "cp1250"),
    ],
)
def test_another_encoding_is_read_once_the_setting_names_it(small, name, encoding):
    posts = small.file("posts.csv", posts_by("Bo Lund", name).encode(encoding))
    small.configure(encoding=encoding)
    assert (small.release(posts=posts), small.names()) == ([], ["Bo Lund", name])
    assert small.release(posts=small.file("posts.csv", posts_by("Bo Lund", name))) == []
    assert small.names() == ["Bo Lund", name]


@pytest.mark.parametrize(("setting", "tried"), [("", "Windows-1252"), ("utf-8", "utf-8")])
def test_a_file_that_its_encoding_does_not_fit_is_refused_with_the_line(small, setting, tried):
    small.configure(encoding=setting)
    posts = small.file("posts.csv", posts_by("Bo Lund", "佐々木 花子").encode("shift_jis"))
    with pytest.raises(PipelineError, match=rf"posts.csv, line 3: .* not {tried}; .* the setting encoding"):
        small.release(posts=posts)


def test_windows_1252_is_read_and_said_to_be_until_the_setting_confirms_it(small):
    text = (
        posts_by("Émile Roy", "João Conceição", "Þór Ægisson", "Seán Ó hÉalaithe")
        + "Bo Lund,“Déjà vu” – O(n²log n) à l’été… “A IRMÃ” äöü,2020-01-01\n"
    )
    posts = small.file("posts.csv", text.encode("cp1252"))
    [warning] = small.release(posts=posts)
    assert "guessed to be Windows-1252" in warning and "the setting encoding" in warning
    assert "João Conceição" in small.names()
    small.configure(encoding="cp1252")
    assert small.release(posts=posts) == []


def test_a_setting_that_names_no_encoding_is_refused(new):
    for name in ("klingon", "rot13", "hex"):
        new.configure(encoding=name)
        with pytest.raises(UsageError, match="encoding is wrong: name an encoding"):
            load_settings(new.config)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("place", ["settings", "repository"])
def test_a_mailmap_in_another_encoding(small, encoding, place):
    repo = small.repo()
    (repo.path / ".mailmap").write_bytes("# People\r\nÉmile Roy <ada@x.test>\r\n".encode(encoding))
    if place == "settings":
        small.configure(mailmap=str(repo.path / ".mailmap"))
    else:
        repo.git("add", ".mailmap")
    repo.commit(ADA)
    assert (len(small.release(repo)), small.names()) == (encoding == "cp1252", ["Émile Roy"])


def test_a_repositorys_mailmap_loses_only_the_names_that_cannot_be_read(small):
    small.configure(encoding="utf-8")
    repo = small.repo()
    (repo.path / ".mailmap").write_bytes(
        "Иван Ким <ada@x.test>\n".encode("koi8-r") + "Bø Lund <bo@x.test>".encode()
    )
    repo.git("add", ".mailmap")
    repo.commit(ADA)
    repo.commit(BO)
    [warning] = small.release(repo)
    assert "encoding" in warning and small.names() == ["Ada Vale", "Bø Lund"]


TWO = ["Ada Vale", "Bo Lund"]
CELLS = {
    "Vale, Ada": TWO[:1],
    "van der Berg, Ada P.": ["Ada P. van der Berg"],
    "Vale, Ada; Lund, Bo": TWO,
    "Vale, Ada and Bo Lund": TWO,
    "Ada Vale, Bo Lund": TWO,
    "Ada Vale\r\nBo Lund": TWO,
    "- Ada Vale,\n- Bo Lund": TWO,
    "Ada Vale / Bo Lund": TWO,
    "Ada Vale/Bo Lund": TWO,
    "Ada Vale<br/>Bo Lund": TWO,
    'Ada Vale &amp; <a href="https://x.test/a/b c">Bo Lund</a>': TWO,
    "<b>Ada Vale</b>&nbsp;": TWO[:1],
    "[Ada Vale](https://x.test/ada)": TWO[:1],
    "<s>Bo Lund</s> Ada\nVale": TWO[:1],
    "Ada Vale\n<ada@x.test>": TWO[:1],
    "Ada Vale (Wick / Lantern)": ["Ada Vale (Wick / Lantern)"],
    "ada, bo": ["ada", "bo"],
    "Ada, Bo and Cy": ["Ada", "Bo", "Cy"],
    "Ada Vale and\nBo Lund": TWO,
    "Ada Vale\tBo Lund": TWO,
    "1. Ada Vale\n2. *Bo Lund*": TWO,
    "Ada Vale|Bo Lund": TWO,
    "Ada van der\nBerg": ["Ada van der Berg"],
    "<h3>Ada Vale<sup>1</sup>&amp;nbsp;</h3>": TWO[:1],
    "Vale,A.": ["A. Vale"],
    "n/a": [],
}


@pytest.mark.parametrize("cell", CELLS)
def test_the_people_in_a_cell(cell):
    assert [person.name for person in people_in(plain_cell(cell))] == CELLS[cell]


def test_an_address_in_a_cell_is_no_markup():
    assert people_in(plain_cell("Ada Vale <a@x.test>")) == [Identity("Ada Vale", "a@x.test")]


def test_posts_and_reviews_read_cells_alike(small):
    repo = small.repo()
    repo.commit(ADA)
    posts = small.file("posts.csv", posts_by('"Vale, Ada"', '"Ada Vale\nBo Lund"'))
    reviews = small.file(
        "reviews.csv", 'submission,submitters,dates\nA,"Vale, Ada",\nB,"Ada Vale\nBo Lund",\n'
    )
    small.release(repo, posts=posts, reviews=reviews)
    assert small.counts("publisher") == small.counts("library-review") == {"Ada Vale": 2, "Bo Lund": 1}


@pytest.mark.parametrize(
    ("text", "day"),
    {
        "December 28 - January 6, 2020": date(2019, 12, 1),
        "December 28, 2019 - January 6, 2020": date(2019, 12, 1),
        "May 28 - June 6, 2020": date(2020, 5, 1),
        "2020: December 28 - January 6": date(2020, 12, 1),
        "June 3 (postponed from May), 2020": date(2020, 6, 1),
        "42444": date(2016, 3, 15),
    }.items(),
)
def test_a_reviews_date(text, day):
    assert review_month(text) == day


def test_a_review_with_no_year_counts_and_is_not_recent(small):
    rows = "submission,submitters,dates\nA,Ada Vale,May 1 - 10\nB,Bo Lund,May 2020\n"
    small.release(reviews=small.file("reviews.csv", rows))
    small.run("report", "--out", "pages")
    recent = (
        (small.folder / "pages/index.html").read_text().partition("Earned recently")[2].partition("</ol>")[0]
    )
    assert ("Bo Lund" in recent, "Ada Vale" in recent, len(small.counts("library-review"))) == (
        True,
        False,
        2,
    )


def test_no_rank_is_dated_after_a_higher_one(small):
    small.add_commits("Ada Vale", 28, docs=True)
    small.run("tiers", "set", "documenter", "gold=4", "platinum=28", "--apply")
    small.backfill()
    small.run("tiers", "set", "documenter", "platinum=5", "diamond=10", "--apply")
    [badge] = small.json("explain", "Ada Vale", "--achievement", "documentation")["badges"]
    days = [rank["earned_on"] for rank in badge["ranks"]]
    assert (len(days), days) == (5, sorted(days))


def test_empty_rows_at_the_end_and_a_huge_cell_that_we_ignore_are_read(small):
    content = f"author,title,date,body\nBo Lund,Hello,42444,{'x' * 500_000}\n" + ",,,\n" * 4_000_000
    small.release(posts=small.file("posts.csv", content))
    assert [post.publish_at.date() for post in small.rows(t.posts)] == [date(2016, 3, 15)]


def test_millions_of_lines_are_refused_by_cause(small):
    with pytest.raises(PipelineError, match="lines; delete its empty rows"):
        small.release(posts=small.file("posts.csv", "\n" * 19_000_000 + posts_by("Bo Lund")))


@pytest.mark.parametrize("text", ["bots = " + "[" * 5000 + "]" * 5000, "achievements" + ".a" * 500 + " = 1"])
def test_deeply_nested_settings_are_refused_by_cause(new, text):
    with pytest.raises(UsageError, match="nested"):
        load_settings(new.file("deep.toml", text))


def test_every_bad_row_is_named_and_no_newcomer_is_left_behind(community):
    community.add_commits("Ada Vale", 1)
    rows = f"Nobody,mailing-list,A\n{BO},mailing-list,B\nAda Vale,mailing-lost,C\nAda Vale,mailing-list,D,E\n"
    refusal = community.run(
        "grant", "--from", community.file("g.csv", "member,achievement,note\n" + rows), status=1
    )
    assert [f"line {n}:" in refusal.stderr for n in range(2, 6)] == [True, False, True, True]
    assert community.names() == ["Ada Vale"]


def test_the_settings_mailmap_may_end_its_lines_as_old_macs_do(small):
    repo = small.repo()
    repo.commit(ADA)
    small.configure(mailmap=str(small.file("mailmap", "# People\rIda Vale <ada@x.test>\r")))
    small.release(repo)
    assert small.names() == ["Ida Vale"]


def test_a_comma_that_may_stand_inside_a_name_is_a_warning(small):
    [warning] = small.release(
        posts=small.file("posts.csv", posts_by('"Bo Lund, Cy Marsh"', '"Vale, Ada Marie"'))
    )
    assert "line 3: a comma may stand inside a name" in warning


def test_the_setting_is_for_a_repositorys_mailmap_too(small):
    small.configure(encoding="cp1250")
    repo = small.repo()
    (repo.path / ".mailmap").write_bytes("Jiří Dvořák <ada@x.test>".encode("cp1250"))
    repo.git("add", ".mailmap")
    repo.commit(ADA)
    assert (small.release(repo), small.names()) == ([], ["Jiří Dvořák"])

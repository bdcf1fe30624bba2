"""The reviews and posts files, in the forms that people save them in."""

import unicodedata

import pytest

from achievements_pipeline import csvfile
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.files.posts import import_posts
from achievements_pipeline.store import tables as t

REVIEWS = "submission,submitters,review_manager,review_dates,result\n"
POSTS = (
    "author,title,date,url\nZoë Weiß,Hello again,2020-03-25,\nBo Lund,Café news,2021-01-02,https://x.test/a\n"
)
CLEAN = [("Bo Lund", "Café news", "2021-01-02"), ("Zoë Weiß", "Hello again", "2020-03-25")]


def read_posts(community, content):
    community.release(posts=community.file("posts.csv", content))
    members = {member.id: member.display_name for member in community.rows(t.members)}
    return sorted(
        (members[post.author_id], post.title, str(post.publish_at.date())) for post in community.rows(t.posts)
    )


def test_reviews_without_a_submitter_or_a_result_are_skipped(community):
    rows = "A,TBD,M,May 2020,Accepted\nB,-,M,May 2020,Report\nC,Cy Moss,M,May 2020,\n"
    rows += 'D,"Ada Vale, and Bo Lund",M,,-\n'
    community.release(reviews=community.file("reviews.csv", REVIEWS + rows))
    assert community.names() == sorted(community.counts("library-review")) == ["Ada Vale", "Bo Lund"]


def test_without_a_result_column_every_review_counts(small):
    small.release(
        reviews=small.file("reviews.csv", "Submission,Submitter,Review dates\nA,Ada Vale,May 2020\n")
    )
    assert small.counts("library-review") == {"Ada Vale": 1}


def test_one_review_spelt_with_and_without_accents_is_one_grant(community):
    rows = "Café,Zoë Vale,M,May 2020,Accepted\nCafe,Zoe Vale,M,May 2020,Accepted\n"
    community.release(reviews=community.file("reviews.csv", REVIEWS + rows))
    assert list(community.counts("library-review").values()) == [1]


def test_a_file_with_only_its_header_is_a_warning_and_loses_nothing(community):
    reviews = community.file("reviews.csv", REVIEWS + "A,Ada Vale,M,May 2020,Accepted\n")
    posts = community.file("posts.csv", POSTS)
    community.release(reviews=reviews, posts=posts)
    before = community.rows(t.reviews), community.rows(t.posts)
    reviews.write_text(REVIEWS)
    posts.write_text("author,title,date\n")
    assert len(community.release(reviews=reviews, posts=posts)) == 2
    assert (community.rows(t.reviews), community.rows(t.posts)) == before


def test_a_post_that_is_not_published_yet_never_counts(community):
    posts = community.file("posts.csv", POSTS + "Bo Lund,Soon,2999-01-01,\n")
    community.read(posts=posts)
    assert [community.backfill()[0] for _ in range(3)] == [2, 0, 0]


def test_a_corrected_post_keeps_its_one_grant(community):
    for content in (POSTS, POSTS.replace("Café", "Cafe"), POSTS.replace("25,", "25,https://x.test/b")):
        read_posts(community, content)
    assert community.counts("publisher") == {"Bo Lund": 1, "Zoë Weiß": 1}


def test_a_row_that_was_deleted_leaves_the_table_and_its_grant_waits(community):
    read_posts(community, POSTS)
    assert read_posts(community, POSTS.rpartition("Bo Lund")[0]) == CLEAN[1:]
    assert community.reconcile("publisher").removed == 1


FORMS = {
    "byte-order mark": POSTS.encode("utf-8-sig"),
    "Windows-1252": POSTS.encode("cp1252"),
    "UTF-16 with tabs": POSTS.replace(",", "\t").encode("utf-16"),
    "accents as macOS decomposes them": unicodedata.normalize("NFD", POSTS),
    "CRLF": POSTS.replace("\n", "\r\n"),
    "CR": POSTS.replace("\n", "\r"),
    "semicolons": "sep=;\n" + POSTS.replace(",", ";"),
    "header case": POSTS.replace("author,title,date,url", " Author , TITLE,Date,URL"),
    "title rows": "Our posts, by date\n\n" + POSTS,
    "empty rows": POSTS.replace("\n", "\n,,,\n\n"),
    "repeated header": POSTS + POSTS,
    "dates in words": POSTS.replace("2020-03-25", '"March 25, 2020"').replace("2021-01-02", "2 Jan 2021"),
    "day first": POSTS.replace("2020-03-25", "25.03.2020").replace("2021-01-02", "02.01.2021"),
    "month first": POSTS.replace("2020-03-25", "3/25/20").replace("2021-01-02", "1/2/21"),
    "with times": POSTS.replace("2020-03-25", "2020/03/25 10:30").replace(
        "2021-01-02", "2021-01-01T23:00-05:00"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_clean_result(small, form):
    assert read_posts(small, FORMS[form]) == CLEAN


FAULTS = {
    "line 4: .* day or the month first": POSTS + "Cy Moss,Late,01/02/2024,\n",
    "line 4: .* not a whole date": POSTS + "Cy Moss,Late,March 2024,\n",
    "line 4: the date is empty": POSTS + "Cy Moss,Late,,\n",
    "line 4: .* more cells": POSTS + "Cy Moss,Late, and long,2024-01-01,https://x.test/c\n",
    "line 4: .* check its quotes": POSTS + 'Cy Moss,"Late,2024-01-01,\nDi Orr,Later,2024-01-02,\n',
    "line 4: .* limit of 2,000": POSTS + f"Cy Moss,{'x' * 2001},2024-01-01,\n",
    "line 1: the header lacks date": POSTS.replace("date", "when"),
    "line 1: two columns": POSTS.replace("url", "Title"),
    "line 1: the header lacks author, title, date": b"\x00\x01 no table",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_with_its_file_and_line_and_changes_nothing(small, cause):
    read_posts(small, POSTS)
    before = small.dump()
    with pytest.raises(PipelineError, match=f"posts.csv, {cause}"):
        import_posts(small.db, small.file("posts.csv", FAULTS[cause]), small.settings)
    assert small.dump() == before


def test_a_post_by_no_one_is_a_warning(small):
    [warning] = small.release(posts=small.file("posts.csv", POSTS + "various,Notes,2020-01-01,\n"))
    assert "line 4" in warning


def test_a_setting_settles_ambiguous_dates(small):
    small.configure(date_order="day-first")
    assert read_posts(small, "author,title,date\nBo Lund,A,01/02/2024\n") == [("Bo Lund", "A", "2024-02-01")]


def test_a_file_over_the_limit_is_refused(small):
    with pytest.raises(PipelineError, match="over the limit of 20 MB"):
        read_posts(small, b"x" * (csvfile.MAX_FILE_BYTES + 1))


def test_a_workbook_is_refused_as_one(small):
    with pytest.raises(PipelineError, match="workbook or an archive; save it as CSV"):
        read_posts(small, b"PK\x03\x04\x00\x81\x90")


def talks(community, text):
    community.declare("talks", "file", file=str(community.file("talks.csv", text)))
    return community.run("release", status=int("wrong" in text))


@pytest.mark.parametrize("date", ["3. März 2024", "3 de marzo de 2024", "3 марта 2024 г.", "2024年3月3日"])
def test_longer_headings_and_other_languages_dates_are_read(small, date):
    talks(small, f"Session Title;Speaker Name;Speaker Email;Talk Date\nWicks;Ada Vale;a@x.test;{date}\n")
    assert "earned on 2024-03-03" in small.run("explain", "Ada Vale").stdout


def test_each_bad_row_has_a_line(small):
    printed = talks(small, "author,title,date\nAda Vale,A,wrong\nBo Lund,B,1 listopad 2020\n").stderr
    first, second = printed.splitlines()[:2]
    assert "line 2:" in first and "line 3:" not in first and "line 3:" in second

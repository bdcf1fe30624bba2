"""Generated histories are written by git, and must come back from its log as they went in."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.log import LOG_FORMAT, parse_log, stream_commits
from achievements_pipeline.readers.git.program import Git
from tests.readers.properties.strategies import examples, people, soup
from tests.support.repos import Repo

IS_DOCUMENTATION = {
    b"doc/guide.txt": True,
    b"libs/docs/\xc3\xbcber sicht.html": True,
    b"doc/latin-\xe9": True,
    b"\nnotes.md": True,
    b'doc/"quoted"\ttab': True,
    b"sub/README.md": True,
    b"ReadMe.MD": False,
    b"doc/html/index.md": False,
    b"doc/Jamfile.v2": False,
    b"docs/nav.YML": False,
    b".github/issue.md": False,
    b"\n": False,
    b"0" * 40: False,
}


def read_commits(git, tips, known_tips):
    return list(stream_commits(git, tips, known_tips, "--name-only"))


class Written(NamedTuple):
    author: Identity
    seconds: int
    zone: str
    text: str
    coauthors: list[Identity]
    paths: set[bytes]
    is_merge: bool


histories = st.lists(
    st.builds(
        Written,
        people | st.sampled_from([Identity(""), Identity("Ada")]),
        st.integers(0, 2**32),
        st.sampled_from(["+0000", "-0800", "+51800"]),
        soup("commit " + "0" * 40, "%x00", "\n\n", "doc/a.md").map(lambda text: text.replace("\0", "")),
        st.lists(people, max_size=2, unique=True),
        st.sets(st.sampled_from(list(IS_DOCUMENTATION)), max_size=4),
        st.booleans(),
    ),
    min_size=1,
    max_size=8,
)


def _write(history, folder):
    """Create the repository, and return its shas from the oldest on."""
    stream = b""
    for n, commit in enumerate(history, 1):
        message = (commit.text + "".join(f"\nCo-authored-by: {who}" for who in commit.coauthors)).encode()
        signed = f"{commit.author.name} <{commit.author.email}> {commit.seconds} {commit.zone}"
        stream += f"commit refs/heads/main\nmark :{n}\nauthor {signed}\ncommitter C <c> {n} +0000\n".encode()
        stream += b"data %d\n%s\n" % (len(message), message) + b"merge :1\n" * (commit.is_merge and n > 2)
        for path in sorted(commit.paths):
            stream += b'M 100644 inline "%s"\ndata 1\n%d\n' % (b"".join(b"\\%03o" % byte for byte in path), n)
        stream += b"\nget-mark :%d\n" % n
    return Repo(folder).git("fast-import", "--quiet", "--date-format=raw-permissive", stdin=stream).split()


@examples(25)
@given(histories, st.integers(1, 200), st.integers(0, 7))
def test_the_log_gives_back_what_was_committed(history, chunk_size, known):
    with tempfile.TemporaryDirectory() as scratch:
        git = Git(Path(scratch, "repo"))
        shas = _write(history, git.folder)
        read = read_commits(git, shas[-1:], [])
        since = read_commits(git, shas[-1:], shas[known : known + 1])
        output = git.run("log", "-z", "--name-only", "--no-renames", "--date=raw", f"--format={LOG_FORMAT}")

    assert [commit.sha for commit in read] == shas[::-1]
    for n, (written, commit) in enumerate(zip(history, reversed(read), strict=True), 1):
        assert (commit.author, list(commit.coauthors)) == (written.author, written.coauthors)
        assert commit.authored_at == datetime.fromtimestamp(written.seconds, UTC)
        assert commit.is_merge == (written.is_merge and n > 2)
        documents = 0 if commit.is_merge else sum(IS_DOCUMENTATION[path] for path in written.paths)
        assert commit.docs_files_changed == documents
    assert since == (read[: len(read) - known - 1] if known < len(read) else read)
    assert list(parse_log(output[n : n + chunk_size] for n in range(0, len(output), chunk_size))) == read


def test_a_known_tip_that_the_repository_no_longer_has_is_ignored(tmp_path):
    repo = Repo(tmp_path / "repo")
    sha = repo.commit()
    assert [commit.sha for commit in read_commits(Git(repo.path), [sha], ["1" * 40])] == [sha]


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b"author no brackets\n",
        b"author A <a@x.test>\n",
        b"author A <a@x.test> -5 +0000\n",
        b"author A <a@x.test> " + b"9" * 5000 + b" +0000\n",
        b"author \xff\xfe <a@x.test> 99999999999999 +0000\nencoding nonsense\n",
    ],
    ids=["no author", "no address", "no time", "negative time", "endless time", "unknown encoding"],
)
def test_a_malformed_commit_is_read_without_a_date_and_costs_no_other(tmp_path, header):
    repo = Repo(tmp_path / "repo")
    parent = repo.commit()
    start = f"tree {repo.git('rev-parse', 'HEAD^{tree}')}\nparent {parent}\n".encode()
    content = start + header + b"committer C <c> 2000000000 +0000\n\nBefore\0after\n"
    sha = repo.git("hash-object", "-w", "-t", "commit", "--literally", "--stdin", stdin=content)

    odd, ordinary = read_commits(Git(repo.path), [sha], [])

    assert (odd.sha, odd.authored_at) == (sha, None)
    assert (ordinary.sha, ordinary.author.name) == (parent, "Ada Vale")


def test_a_message_of_many_thousand_chunks():
    header = b"\0".join([b"", b"sha", b"", b"1 1 1 +0000", *[b"Ada", b"ada@x.test"] * 2, b"Subject\n"])
    chunks = [header, *[b"x" * 1000] * 5000, b"\0\ndoc/a\0"]
    assert [(commit.sha, commit.docs_files_changed) for commit in parse_log(chunks)] == [("sha", 1)]

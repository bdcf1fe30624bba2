"""Which release holds a commit."""

import random
import subprocess

import pytest
import sqlalchemy as sa

from achievements_pipeline.readers.git import shipping
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

CY = "Cy Moss <cy@x.test>"


def placed(community):
    """Each commit's release, by sha."""
    rows = sa.select(t.contributions.c.key, t.versions.c.name).outerjoin_from(
        t.contributions, t.versions, t.versions.c.id == t.contributions.c.version_id
    )
    return community.db.mapping(rows)


def by_rev_list(repo, tags):
    """The same, as git tells it for tags in order of date."""
    found = dict.fromkeys(repo.git("rev-list", "main", *tags).split())
    for n, tag in enumerate(tags):
        found |= dict.fromkeys(repo.git("rev-list", tag, "--not", *tags[:n]).split(), tag)
    return found


def who(community, *arguments):
    """Each contributor's commits, by name. A star marks a first-timer."""
    people = community.json("thanks", *arguments)["contributors"]
    return {each["name"] + "*" * each["first"]: each["counts"].get("code-commits") for each in people}


def merge(repo, branch, on):
    when = f"{on}T12:00:00+00:00"
    author = {"GIT_AUTHOR_NAME": "Ada Vale", "GIT_AUTHOR_EMAIL": "ada@x.test", "GIT_AUTHOR_DATE": when}
    repo.git("merge", "--no-ff", "--strategy=ours", "--no-edit", branch, GIT_COMMITTER_DATE=when, **author)


def test_a_commit_of_march_that_is_merged_in_september_is_in_the_autumn_release(community):
    repo = community.repo()
    repo.commit(ADA, on="2020-01-01")
    repo.git("switch", "--create", "topic")
    repo.commit(BO, on="2020-03-01")
    repo.git("switch", "main")
    repo.commit(ADA, on="2020-06-01")
    repo.git("tag", "v1.0")
    merge(repo, "topic", "2020-09-01")
    repo.git("tag", "v2.0")
    repo.commit(CY, on="2020-02-01")

    community.release(repo)

    assert who(community, "v1.0") == {"Ada Vale*": 2}
    assert who(community) == {"Ada Vale": 1, "Bo Lund*": 1}
    assert who(community, "unreleased") == {"Cy Moss*": 1}
    assert who(community, "--since", "2020-02-02", "--until", "2020-06-01") == {"Ada Vale": 1, "Bo Lund*": 1}
    assert who(community, "v2.0", "--until", "2020-08-31") == {"Bo Lund*": 1}


def tangle(repo, rng, commits, first=0):
    """Add commits with any parents and skewed clocks, tag some, and return the tags from the oldest on."""
    shas, stream, tags = repo.git("rev-list", "--all").split(), "", []
    for n in range(first, first + commits):
        known = [*shas, *(f":{mark + 1}" for mark in range(first, n))]
        parents = rng.sample(known, min(len(known), rng.choice((1, 1, 2, 3))))
        signed = f"{ADA} {1_500_000_000 + n * 1000 + rng.randint(-5000, 5000)} +0000"
        stream += f"commit refs/heads/main\nmark :{n + 1}\nauthor {signed}\ncommitter {signed}\n"
        stream += f"data <<END\nChange {n}\nEND\n"
        stream += "".join(f"{'merge' if k else 'from'} {parent}\n" for k, parent in enumerate(parents))
        if rng.random() < 0.25:
            tags.append(f"v{rng.randint(1, 9)}.{n}")
            stream += (
                f"tag {tags[-1]}\nfrom :{n + 1}\ntagger {ADA} {1_600_000_000 + n * 40_000} +0000\ndata 0\n"
            )
    repo.git("fast-import", "--quiet", "--force", stdin=stream.encode())
    return tags


@pytest.mark.parametrize("seed", range(4))
def test_tangled_lines_are_placed_as_rev_list_places_them_and_so_are_later_releases(small, seed):
    repo, rng = small.repo(), random.Random(seed)
    tags = tangle(repo, rng, 40)
    small.read(repo)
    assert placed(small) == by_rev_list(repo, tags)

    tags += tangle(repo, rng, 20, first=40)
    small.read(repo)
    assert placed(small) == by_rev_list(repo, tags)


def test_only_a_new_release_is_walked(small, monkeypatch):
    repo, walked, walk = small.repo(), [], shipping.releases_of
    repo.commits(3)
    repo.git("tag", "v1.0")
    small.read(repo)
    new = repo.commits(2, BO)
    repo.git("tag", "v1.1")
    monkeypatch.setattr(shipping, "releases_of", lambda *a: (walked.append(x[0]) or x for x in walk(*a)))

    small.read(repo)
    small.read(repo)

    assert sorted(walked) == sorted(new)


def test_a_tag_that_is_added_moved_or_deleted_later_moves_the_work(small):
    repo = small.repo()
    first, second, _ = repo.commit(ADA), repo.commit(BO), repo.commit(CY)
    repo.git("tag", "v2.0")
    small.release(repo)

    for change, tags in (
        (("v1.0", first), ["v1.0", "v2.0"]),
        (("--force", "v1.0", second), ["v1.0", "v2.0"]),
        (("--delete", "v2.0"), ["v1.0"]),
    ):
        repo.git("tag", *change)
        small.release(repo)
        assert placed(small) == by_rev_list(repo, tags), change
    assert who(small, "unreleased") == {"Cy Moss*": 1}


def test_a_shallow_clone_that_is_made_whole_is_placed_again(small):
    repo, clone = small.repo(), small.folder / "clone"
    for tag in ("v1.0", "v2.0", "v3.0"):
        repo.commits(2)
        repo.git("tag", tag)
    subprocess.run(["git", "clone", "--quiet", "--depth=3", repo.path.as_uri(), clone], check=True)
    small.read(clone)

    subprocess.run(["git", "-C", clone, "fetch", "--quiet", "--unshallow", "--tags"], check=True)
    small.read(clone)

    assert placed(small) == by_rev_list(repo, ["v1.0", "v2.0", "v3.0"])


def test_a_submodules_commit_is_in_the_release_that_pins_it(community):
    top, wick = community.repo("top"), community.repo("wick")
    first = wick.commit(ADA, on="2020-01-01")
    second = wick.commit(BO, on="2020-01-02")
    wick.commit(CY, on="2020-01-03")
    top.release("v1.0", {"wick": first}, on="2020-06-01")
    top.release("v2.0", {"wick": second}, on="2021-06-01")

    community.release(top)

    found = [who(community, each) for each in ("v1.0", "v2.0", "unreleased")]
    assert found == [{"Ada Vale*": 1}, {"Bo Lund*": 1}, {"Cy Moss*": 1}]


def test_a_backport_is_thanked_once_in_the_release_that_came_first(small):
    repo = small.repo()
    repo.commit(ADA, on="2020-01-01")
    repo.git("tag", "v1.0")
    fix = repo.commit(BO, "Fix the wick", on="2020-02-01")
    repo.commit(ADA, on="2020-06-01")
    repo.git("tag", "v2.0")
    repo.git("switch", "--detach", "v1.0")
    repo.commit(BO, f"Fix the wick\n\n(cherry picked from commit {fix})", on="2020-03-01")
    repo.git("tag", "v1.1")
    repo.commit(CY, on="2020-07-01")
    repo.git("tag", "v1.2")

    small.release(repo)

    assert [who(small, tag) for tag in ("v1.1", "v2.0")] == [{"Bo Lund*": 1}, {"Ada Vale": 1}]
    assert [small.json("thanks", tag)["previous"] for tag in ("v1.0", "v1.2", "v2.0", "unreleased")] == [
        *(None, "v1.1", "v1.1", "v2.0")
    ]


def test_other_work_is_in_the_shipping_after_its_date(small):
    repo = small.repo()
    for tag, on in (("v1.0", "2020-01-10"), ("v2.0", "2020-06-10")):
        repo.commit(ADA, on=on)
        repo.git("tag", tag)
    small.file("talks.csv", "author,title,date\nBo Lund,One,2020-01-11\nCy Moss,Two,2020-06-11\n")
    small.declare("talks", "file", file="talks.csv")

    small.release(repo)

    assert [list(who(small, each)) for each in ("v1.0", "v2.0", "unreleased")] == [
        *(["Ada Vale*"], ["Ada Vale", "Bo Lund*"], ["Cy Moss*"])
    ]


def test_per_release_gives_one_grant_for_each_release_with_work(community):
    repo = community.repo()
    community.declare("steady", "commits", per="release")
    for tag, authors in (("v1.0", (ADA, ADA, BO)), ("v1.1", (ADA,))):
        for author in authors:
            repo.commit(author)
        repo.git("tag", tag)
    repo.commit(BO)
    community.release(repo)
    assert community.counts("steady") == {"Ada Vale": 2, "Bo Lund": 1}

    repo.git("tag", "v1.2")
    community.release(repo)

    told = community.json("explain", "Bo Lund", "--achievement", "steady")["evidence"]
    assert [(each["key"], each["title"]) for each in told] == [
        *(("project:v1.0", "v1.0"), ("project:v1.2", "v1.2"))
    ]
    assert not any(each["stale"] for each in community.json("explain", "Bo Lund")["badges"])

"""Promise 14: a history that is read week by week gives the members and counts that it gives in one go."""

import random
import shutil
from collections import Counter, defaultdict
from contextlib import closing

import pytest

from achievements_pipeline.store import tables as t
from tests.faults import SOAK
from tests.support.community import Community
from tests.support.repos import ADA, BO

OWL, ADA_AS_OWL = "owl <owl@y.test>", "Ada Vale <owl@y.test>"
NAMES = ("Ada Vale", "Ada P. Vale", "Bo Lund", "Cy Moss", "Cyrus Moss", "owl", "heron", "dokoro", "Di Okoro")
ADDRESSES = (
    *("ada@x.test", "owl@y.test", "bo@x.test", "bo+git@x.test", "cy@x.test", "team@x.test"),
    *("7+dokoro@users.noreply.github.com", "dokoro@users.noreply.github.com", "root@localhost"),
)


def who_did_what(community):
    """List each member's name and identities, with their count in each achievement."""
    identities, counts = defaultdict(set), defaultdict(Counter)
    slugs = {each.id: each.slug for each in community.rows(t.achievements)}
    for each in community.rows(t.signatures):
        identities[each.user_id].add(f"{each.raw_name} <{each.raw_email}>")
    for each in community.rows(t.grants):
        counts[each.user_id][slugs[each.achievement_id]] += each.is_valid
    found = (
        (each.display_name, sorted(identities[each.id]), sorted((+counts[each.id]).items()))
        for each in community.rows(t.members)
    )
    return sorted(member for member in found if member[1] or member[2])


def read_at_once(community, *repos):
    folder = community.folder / "at-once"
    with closing(Community(folder, f"sqlite:///{folder}/new.db")) as new:
        new.configure(**{name: value for name, value in community.written.items() if name != "database_url"})
        new.release(*repos)
        return who_did_what(new)


def held_ranks(community):
    return sum(not each.revoked_at for each in community.rows(t.awards))


@pytest.mark.parametrize("seed", range(200 if SOAK else 3))
def test_any_history_gives_the_same_in_slices_as_at_once(small, seed, monkeypatch):
    chance, repos = random.Random(seed), [small.repo("one"), small.repo("other")]
    people = [f"{chance.choice(NAMES)} <{chance.choice(ADDRESSES)}>" for _ in range(9)]
    small.declare("reviews", "trailers", trailers=["Reviewed-by"])
    small.declare("months", "commits", per="month")
    small.declare("talks", "file", file=str(small.folder / "talks.csv"))
    talks, lines, shas = "speaker,title,date\n", defaultdict(list), []
    for repo in repos:
        repo.commit(chance.choice(people), f"Start {repo.path.name}")
    for week in range(6):
        for n in range(chance.randint(1, 5)):
            repo, trailer = chance.choice(repos), chance.choice(["Co-authored-by", "Reviewed-by", "Link"])
            message = f"Change {week}.{n}\n\n{trailer}: {chance.choice(people)}"
            if shas and chance.random() < 0.15:
                message += f"\n(cherry picked from commit {chance.choice(shas)})"
            shas.append(repo.commit(chance.choice(people), message))
        if chance.random() < 0.4:
            repo, (proper, used) = chance.choice(repos), chance.sample(people, 2)
            used = chance.choice([used, used[used.index("<") :]])
            lines[repo] = [*lines[repo][chance.random() < 0.3 :], f"{proper} {used}\n"]
            repo.commit(chance.choice(people), f"Map {week}", {".mailmap": "".join(lines[repo])})
        if chance.random() < 0.2:
            small.configure(bots=chance.sample(NAMES, chance.randint(0, 1)))
        talks += f"{chance.choice(people)},Talk {week},2014-01-0{week + 1}\n"
        small.file("talks.csv", talks)
        small.release(*repos)

    assert who_did_what(small) == read_at_once(small, *repos)
    assert not [each for each in small.rows(t.awards) if each.revoked_at]
    shutil.rmtree(small.folder / "at-once")
    monkeypatch.setattr("achievements_pipeline.people.members._AT_ONCE", 4)  # as for a large community
    assert who_did_what(small) == read_at_once(small, *repos)


@pytest.mark.parametrize("was_a_member", [False, True])
def test_a_review_stops_counting_when_the_bot_that_wrote_the_commit_proves_to_be_the_reviewer(
    small, was_a_member
):
    repo = small.repo()
    small.declare("reviews", "trailers", trailers=["Reviewed-by"])
    repo.commit(ADA)
    repo.commit("owl <ada@x.test>")
    if was_a_member:
        small.release(repo)
    small.configure(bots=["owl"])
    repo.commit("owl <ada@x.test>", f"Fix\n\nReviewed-by: {ADA}")
    small.release(repo)
    assert small.counts("reviews") == {"Ada Vale": 1}

    small.configure(bots=[])
    small.release(repo)

    assert who_did_what(small) == read_at_once(small, repo)


def test_a_commit_that_shows_two_members_to_be_one_joins_them(community):
    repo = community.repo()
    community.configure(repositories=[str(repo)])
    repo.import_commits({ADA: 7, OWL: 4})
    community.release(repo)
    repo.commit(ADA_AS_OWL)

    said = community.run("release").stdout

    assert (community.names(), community.counts()) == (["Ada Vale"], {"Ada Vale": 12})
    assert community.ranks("Ada Vale") == ["bronze", "silver"] and "Joined 1 member" in said
    assert community.reconcile().removed == 0 and not (community.folder / "decisions.toml").exists()


def test_commits_that_a_mailmap_gives_to_another_count_for_them_alone(community):
    repo = community.repo()
    community.configure(repositories=[str(repo)])
    repo.import_commits({ADA: 10, "Ada Vale <lab@x.test>": 2, BO: 1})
    community.release(repo)
    repo.commit(BO, files={".mailmap": f"{BO} Ada Vale <lab@x.test>\n"})

    said = community.run("release").stdout

    assert community.counts() == {"Ada Vale": 10, "Bo Lund": 4} and "Moved 2 grants" in said
    assert community.ranks("Ada Vale") == ["bronze", "silver"]


def test_two_members_whom_a_person_told_apart_stay_so(small):
    repo = small.repo()
    repo.import_commits({ADA: 2, OWL: 1})
    small.release(repo)
    small.run("members", "different", "Ada Vale", "owl")
    repo.commit(ADA_AS_OWL)
    small.release(repo)
    assert len(small.names()) == 2


def test_two_members_with_decisions_are_joined_with_all_of_them(small):
    repo = small.repo()
    repo.import_commits({ADA: 2, OWL: 1, BO: 1})
    small.release(repo)
    small.run("members", "rename", "Ada Vale", "Ida Reed")
    small.run("members", "different", "owl", "Bo Lund")
    small.run("revoke", "owl", "commits_master", "--note", "Conduct")
    small.run("grant", "owl", "mailing-list", "--note", "Helpful")
    repo.import_commits({ADA_AS_OWL: 1})
    small.release(repo)
    assert (small.counts(), small.counts("mailing-list")) == ({"Ida Reed": 4, "Bo Lund": 1}, {"Ida Reed": 1})
    assert small.ranks("Ida Reed") == []
    small.configure(mailmap=str(small.file("mailmap", f"{ADA} <bo@x.test>\n")))
    small.release(repo)
    assert small.member("bo@x.test").id != small.member("owl@y.test").id


def test_an_undo_parts_those_whom_only_the_wrong_repository_joined(small):
    repo, wrong = small.repo(), small.repo("wrong")
    repo.import_commits({ADA: 8, OWL: 4})
    wrong.import_commits({ADA_AS_OWL: 1})
    small.configure(repositories=[str(repo)])
    small.run("release")
    before = who_did_what(small), held_ranks(small)
    small.run("release", "--repo", wrong)
    assert small.ranks("Ada Vale") == ["bronze", "silver"]

    assert "silver" in small.run("undo", "last").stdout
    small.run("undo", "last", "--apply")

    assert (who_did_what(small), held_ranks(small)) == before

"""Who is who, by what the history says beyond names and addresses."""

import json
from itertools import zip_longest

import pytest

from tests.support.repos import ADA, BO

FLO = "Flo Hart <flo@hart.test>"


def members(community, *authors):
    repo = community.repo()
    repo.import_commits(authors[0] if isinstance(authors[0], dict) else dict.fromkeys(authors, 1))
    community.release(repo)
    return community.counts()


def merge(repo, login, author, count=1, **how):
    for n in range(count):
        repo.git("checkout", "--quiet", "-B", "topic")
        repo.commit(author, f"Work {n}", **how)
        repo.git("checkout", "--quiet", "main")
        repo.git(
            *(
                "merge",
                "--quiet",
                "--no-ff",
                "topic",
                f"--message=Merge pull request #{n} from {login}/topic",
            ),
            GIT_AUTHOR_NAME="Bo Lund",
            GIT_AUTHOR_EMAIL="bo@x.test",
        )


@pytest.mark.parametrize(
    "authors",
    [
        ("avale <avale@9f2c41d0-7c1e-4b7a-8d55-0e6f1a2b3c4d>", "Ada Vale <avale@x.test>"),
        ("Vale Ada <a@x.test>", "Ada Vale <b@x.test>"),
        ("Ada.Marwick <a@x.test>", "Ada Marwick <b@y.test>"),
        ("amarwick <a@x.test>", "Ada Marwick <b@y.test>"),
        ("LAPTOP-4V\\amarwick <a@x.test>", "Ada Marwick <b@y.test>"),
        ("Ada Quillowen <a@x.test>", "quillowen <b@y.test>"),
        ("owl <github@lamp.test>", "Ada Vale <git-dev@lamp.test>"),
        ("rvale <r@y.test>", "Robin Vale <robin@x.test>"),
        ("Yuriy Marwick <a@x.test>", "Yurii Marwick <b@y.test>"),
        ("Ada (OWL) <a@x.test>", "Ada (OWL) <b@y.test>"),
        ("amarwick-guest <a@x.test>", "Ada Marwick <b@y.test>"),
        ("Ada Li M <a@x.test>", "Ada Li Marwick <b@y.test>"),
        ("Quillowen <a@x.test>", "Quillowen17 <b@y.test>"),
        ("Ada <ada.marwick@x.test>", "Ada <7+amarwick@users.noreply.github.com>"),
        ("ada <ada@adapc>", "Ada Vale <ada@adapc.(none)>"),
        ("jquillowen <a@x.test>", "quillowen <b@y.test>"),
        ("marwickq <a@x.test>", "Ada Marwick-Quill <b@y.test>"),
        ("dmarsk <dmarsk@localhost>", "Di Marsk <b@y.test>"),
        ("Ada <quillowen>", "owl <quillowen@y.test>"),
        ("marwicka <a@x.test>", "Ada Marwick <b@y.test>"),
        ("marwick@oak.cs.uni.ac.uk <marwick@oak.cs.uni.ac.uk>", "Ada Marwick <marwick@cs.uni.ac.uk>"),
        ("heron <ottilie@x.test>", "heron <ottilie@y.test>"),
        ("quillowen@x.test <>", "quillowen <b@y.test>"),
        ("owl <info@ada-marwick.test>", "Ada Marwick <lamp@ada-marwick.test>"),
        ("Quillowen <a@x.test>", "Ada Vale <QuillowenHart@users.noreply.github.com>"),
        ("quillowen <a@x.test>", "owl <7+quillowen-se@users.noreply.github.com>"),
        ("Ottilie Vale <contact@ottilie.test>", "Ottilie Hart <contact@ottilie.test>"),
        ("Joe Marwick <a@x.test>", "JOSEPH MARWICK <b@y.test>"),
        ("Ned Quillowen <equillowen@x.test>", "Edward Quillowen <equillowen@y.test>"),
        ("quillowen-weblate <a@x.test>", "quillowen <b@y.test>"),
        ("Ada <a7[at]x[dot]test>", "Ada Vale <a7@x.test>"),
        ("Ada Đurić <a@x.test>", "Ada Djuric <b@y.test>"),
        ("av <mailto:a7@x.test>", "Ada Vale <a7@x.test>"),
        ("av <Ada Vale a7@x.test>", "Ada Vale <a7@x.test>"),
        ("李国伟 <a@x.test>", "李国伟 <b@y.test>"),
        ("Ada <ajmarwick@x.test>", "Ada Marwick <b@y.test>"),
        ("Joe <joe.marwick@x.test>", "Joseph Marwick <b@y.test>"),
        ("owl <ada.marwick.92@x.test>", "Ada Marwick <b@y.test>"),
        ("a7 at lamp . test <unknown>", "Ada Vale <a7@lamp.test>"),
        tuple(f"Quillowen <{n}@host{n}.test>" for n in range(5)),
    ],
)
def test_something_rare_in_common_makes_one_member(small, authors):
    assert list(members(small, *authors).values()) == [len(authors)]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("aquillow <a@x.test>", "Ada Quillowen <b@y.test>"),
        ("Quillowen <a@quillowen.test>", "Quillowen <b@quillowen.test>"),
        ("Flo <7+florencehart@users.noreply.github.com>", "Flo Hart <florence.hart18@y.test>"),
    ],
)
def test_a_rare_login_is_known_years_later(small, earlier, later):
    repo = small.repo()
    repo.commit(earlier, on="2010-01-01", committer=BO)
    repo.commit(later, on="2020-01-01", committer=BO)
    small.release(repo)
    assert small.counts() == {later.partition(" <")[0]: 2}


@pytest.mark.parametrize("name", ["Alex", "alex", "Daniel", "Wei", "Kenji", "Mary-Ann"])
def test_a_given_name_joins_no_one(small, name):
    members(small, f"{name} <one@x.test>", f"{name} <two@x.test>")
    assert small.names() == [name, name]


@pytest.mark.parametrize("word", ["weblate", "lanternwick", "devnull"])
def test_an_address_that_is_named_after_a_service_or_the_project_joins_no_one(small, word):
    members(small, f"owl <{word}@owl.test>", f"Kenji <{word}@marsh.test>")
    assert (small.names(), small.json("members", "suggest")) == (["Kenji", "owl"], [])


def test_an_address_that_has_the_repositorys_name_is_no_ones_login(small):
    repo = small.repo("lanternwick2")
    repo.import_commits({"Lanternwick <lanternwick@build.test>": 1, "Ada Vale <lanternwick@ada.test>": 3})
    small.release(repo)
    assert (small.counts()["Ada Vale"], small.json("members", "suggest")) == (3, [])


def test_two_given_names_do_not_join_someone_who_has_both(small):
    assert len(members(small, "Juan Carlos <a@x.test>", "Juan Carlos Marwick <b@y.test>")) == 2


def test_a_nickname_with_a_common_surname_joins_no_one(small):
    assert len(members(small, "Joe Smith <a@x.test>", "Joseph Smith <b@y.test>")) == 2


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("short", "long"),
    [("Yu Wang", "Yue Wang"), ("Ada Xufeng", "Ada Xuefeng"), ("Paul Quillowen", "Paula Quillowen")],
)
def test_a_name_with_one_more_letter_joins_no_one(small, short, long, together):
    repo = small.repo()
    repo.commit(f"{short} <a@x.test>", "Fix\n\n" + f"Co-authored-by: {long} <b@y.test>" * together)
    repo.commit(f"{long} <b@y.test>")
    small.release(repo)
    assert set(small.names()) == {short, long}


@pytest.mark.parametrize("brother", ["Jochen", "Jasper"])
def test_a_login_that_fits_two_relatives_does_not_join_them(small, brother):
    counts = members(small, "Josef Quillowen <a@x.test>", f"{brother} Quillowen <jquillowen@y.test>")
    assert list(counts.values()) == [1, 1]


def test_a_new_given_name_on_one_account_of_a_forge_is_one_member(small):
    account = "7+owl@users.noreply.github.com"
    authors = {"Erik Marwick <a@x.test>": 30, f"Erik Marwick <{account}>": 3}
    authors |= {f"Ottilie Marwick <{account}>": 2, "Ottilie Marwick <b@y.test>": 100}
    assert members(small, authors) == {"Ottilie Marwick": 135}


@pytest.mark.parametrize(
    ("login", "day", "count"),
    [("kenji", "2020-01-02", 1), ("kenji", "2020-01-09", 2), ("owl", "2020-01-02", 2)],
)
def test_a_login_that_goes_on_at_once_under_another_address_is_one_member(small, login, day, count):
    repo = small.repo()
    repo.commit(f"Kenji <{login}@users.noreply.weblate.test>", on="2020-01-01")
    repo.commit("Kenji <b@y.test>", on=day)
    small.release(repo)
    assert len(small.names()) == count


def test_two_regulars_are_suggested_if_one_name_has_the_others_initial(small):
    members(small, {"FQ Hart <a@x.test>": 12, "Flo Hart <b@y.test>": 12, "fq hart <a@x.test>": 40})
    assert (len(small.names()), len(small.json("members", "suggest"))) == (2, 1)


def test_a_coauthor_with_ones_given_name_is_not_suggested_once_their_surname_is_known(small):
    repo = small.repo()
    repo.commit(FLO, "Fix\n\nCo-authored-by: Flo <q7@y.test>")
    repo.commit("Flo Reed <q7@y.test>")
    small.release(repo)
    assert (small.names(), small.json("members", "suggest")) == (["Flo Hart", "Flo Reed"], [])


@pytest.mark.parametrize(
    "names", [("Flo Hart", "Quillowen", "李国伟"), ("Quillowen", "Moonlyn", "Wickwright")]
)
def test_a_job_that_signs_many_names_with_one_login_joins_none_of_them_to_it(small, names):
    repo = small.repo()
    repo.import_commits({"nightowl <nightowl@users.noreply.github.com>": 9})
    for n, name in enumerate(names):
        repo.import_commits(
            {f"{name} <{n}@host{n}.test>": 4, f"{name} <nightowl@users.noreply.github.com>": 1}
        )
        small.release(repo)
    assert small.counts() == {"nightowl": 9} | dict.fromkeys(names, 5)
    assert small.json("members", "suggest") == []
    thanks = small.run("thanks", "--since", "2000-01-01", "--short", "--mention").stdout
    assert thanks.count("@nightowl") == 1 and "(@nightowl)" not in thanks


def test_others_names_on_someones_own_domain_say_nothing_of_who_that_is(small):
    guests = ("Bo Lund", "Cy Moss", "Flo H")
    authors = {f"{name} <hello@ada-vale.test>": 1 for name in guests}
    authors |= {"Ada Vale <hello@ada-vale.test>": 9, "Ada-Vale <hello@ada-vale.test>": 1}
    assert members(small, authors) == {"Ada Vale": 10, **dict.fromkeys(guests, 1)}
    assert small.json("members", "suggest") == []


@pytest.mark.parametrize(("domain", "count"), [("ottiliezq", 2), ("wickworks", 3)])
def test_a_domain_is_a_login_of_someone_with_a_named_address_only_if_it_has_their_name(small, domain, count):
    assert len(members(small, f"Ottilie Vale <ottilie@{domain}.test>", BO, f"{domain} <b@y.test>")) == count


@pytest.mark.parametrize(("login", "count"), [("ken-ji", 2), ("owl", 3)])
def test_a_regulars_given_name_joins_another_regular_whose_login_it_is(small, login, count):
    repo, account = small.repo(), f"Kenji Vale <{login}@users.noreply.github.com>"
    for _ in range(4):
        repo.import_commits({account: 10, BO: 1, "kenji <q7@y.test>": 10, "Bo Lund <bo@y.test>": 1})
    small.release(repo)
    assert len(small.names()) == count


JOB = "github-actions[bot] <41898282+github-actions[bot]@users.noreply.github.com>"


@pytest.mark.parametrize(
    ("pusher", "committer", "day", "count"),
    [(FLO, JOB, "01", 1), (BO, JOB, "01", 2), (FLO, BO, "01", 2), (FLO, JOB, "02", 2)],
)
def test_a_login_that_a_job_signs_with_is_theirs_whose_pushes_start_it(small, pusher, committer, day, count):
    repo = small.repo()
    for month in range(1, 8):
        repo.commit(FLO, committer=pusher, on=f"2020-0{month}-01")
        if month == 7:
            small.release(repo)
        repo.commit("owl <owl@users.noreply.github.com>", committer=committer, on=f"2020-0{month}-{day}")
    small.release(repo)
    assert len(small.names()) == count


def test_a_pen_name_that_is_someones_login_is_theirs_on_an_address_that_both_use(small):
    authors = {FLO: 6, "Flo Hart <nightowl@users.noreply.github.com>": 9}
    authors |= {"Night Owl <flo@hart.test>": 6, "Night Owl <git@owl.test>": 6}
    assert members(small, authors) == {"Flo Hart": 27}


@pytest.mark.parametrize(("day", "count"), [("2020-02-01", 1), ("2020-09-01", 0)])
def test_a_new_surname_at_one_workplace_is_suggested_if_it_follows_soon(small, day, count):
    repo = small.repo()
    repo.commit("Ottilie Vale <o.vale@uni.test>", on="2020-01-01")
    repo.commit("Ottilie Hart <o.hart@uni.test>", on=day)
    small.release(repo)
    assert ["ottilie at uni.test" in each["reason"] for each in small.json("members", "suggest")] == [
        True
    ] * count


@pytest.mark.parametrize(
    "authors",
    [
        ("Ottilie Vale <ottilie.vale@firm.test>", "Ottilie Hart <ohart@firm.test>"),
        ("Ada Vale <git@firm.test>", "Bo Lund <github@firm.test>"),
        ("owl <github@firm.test>", "Ada Vale <ada@firm.test>"),
        ("Ada Vale (Quillowen) <a@x.test>", "Bo Lund (Quillowen) <b@y.test>"),
        ("Ada Vale <heron@cs.uni.ac.uk>", "Bo Lund <heron@maths.uni.ac.uk>"),
        ("owl <heron@one.ac.uk>", "Ada Vale <heron@two.ac.uk>"),
        ("Ada Vale <ada vale@x.test>", "Bo Vale <bo vale@x.test>"),
        ("Ada Vale <info@vale.test>", "Bo Vale <info@vale.test>"),
        ("Lantern Labs <team@lantern.test>", "Bo Vale <team@lantern.test>"),
        ("Workshop Student 391 <owl@x.test>", "Workshop Student 392 <heron@x.test>"),
        ("Wenjun Wu <a@firm.test>", "Wenxuan Wu <b@firm.test>"),
        ("Chengwen Feng <a@firm.test>", "Chunsong Feng <b@firm.test>"),
        ("Ottilie Vale <a@firm.test>", "ottilie-hart <ottilie.hart@firm.test>"),
        ("owl <7+owl-quillowx@users.noreply.github.com>", "Bo Lund <b7@quillowx.test>"),
        ("wickworks <a@wickworks.test>", "owl <b@wickworks.test>"),
        ("Ada <ahart@firm.test>", "Ada Vale <avale@firm.test>"),
        ("benmarwick <bjmarwick@firm.test>", "Bryan Marwick <bryan@firm.test>"),
    ],
)
def test_colleagues_are_neither_joined_nor_suggested(small, authors):
    assert (len(members(small, *authors)), small.json("members", "suggest")) == (2, [])


def test_an_initial_and_a_surname_with_a_number_are_suggested(small):
    members(small, {"fhart4 <fhart4@9f2c41d0>": 12, BO: 1, FLO: 12})
    assert (len(small.names()), len(small.json("members", "suggest"))) == (3, 1)


def test_two_regulars_with_one_initial_and_a_common_surname_are_not_suggested(small):
    members(small, {"Yipeng Wang <a@firm.test>": 12, "Ying Wang <b@firm.test>": 12})
    assert small.json("members", "suggest") == []


@pytest.mark.parametrize("login", ["marwott", "ottmarw", "ojmarwick"])
def test_a_login_that_is_made_of_parts_of_a_name_is_suggested(small, login):
    members(small, {f"{login} <a@x.test>": 3, "Ottilie Marwick <b@y.test>": 3, "Bo Marsh <c@z.test>": 3})
    [found] = small.json("members", "suggest")
    assert {found["keep"]["name"], found["other"]["name"]} == {login, "Ottilie Marwick"}


@pytest.mark.parametrize(
    "authors",
    [
        {"tarvoo <a@x.test>": 3, "ottilie.tarvo <ottilie.tarvo@y.test>": 3},
        {"ottilie <none@none>": 3, "otarvo <ottilie.tarvo@y.test>": 3},
        {"Jirka <jirka.quillowen@x.test>": 1, "Jiri Quillowen <b@y.test>": 3},
        {"Quillowen O.J. <a@x.test>": 1, "Ottilie Quillowen <b@y.test>": 1},
        {"ottiliet <a@x.test>": 3, "Ottilie Tarvo <b@y.test>": 3},
        {"ojtarvo <none@none>": 3, "Ottilie Tarvo <b@y.test>": 1},
        {"Ada <github@lamp.test>": 1, "Ada Vale <av@lamp.test>": 3},
    ],
)
def test_a_name_in_an_address_or_a_login_leads_to_a_suggestion(small, authors):
    assert (len(members(small, authors)), len(small.json("members", "suggest"))) == (2, 1)


@pytest.mark.parametrize(
    "brother", ["jonas.marwick <jonas.marwick@localhost>", "Julius <julius.marwick@z.test>"]
)
def test_a_relative_whose_name_is_only_in_their_address_stays_apart(small, brother):
    counts = members(small, {"jmarwick <a@x.test>": 10, "Julian Marwick <b@y.test>": 20, brother: 40})
    assert max(counts.values()) <= 50


@pytest.mark.parametrize("name", ["flo at lamp . test", "flo at lamp dot test", "flo [at] lamp.test"])
def test_an_obfuscated_address_is_not_shown_as_a_name(small, name):
    [shown] = members(small, f"{name} <unknown>")
    assert shown.startswith("Member ")


@pytest.mark.parametrize(
    "nobody",
    [
        "Firstname Lastname <firstname.lastname@example.net>",
        "OEM Configuration (temporary user) <oem@lamp>",
        "Mystery Person <unknown@x.test>",
        "Ubuntu <ubuntu@ip-10-0-0-1.ec2.internal>",
        "vagrant <vagrant@box.local>",
        "lantern-maintenance <lantern.maintenance@x.test>",
    ],
)
def test_a_placeholder_or_an_account_for_upkeep_is_no_member(small, nobody):
    assert members(small, ADA, nobody) == {"Ada Vale": 1}


@pytest.mark.parametrize(("login", "is_suggested"), [("marwick", True), ("ottilie", True), ("ojm", False)])
def test_an_old_login_is_suggested_for_the_one_member_whose_name_it_is_part_of(small, login, is_suggested):
    repo = small.repo()
    repo.commit(f"{login} <{login}@9f2c41d0>", on="2010-01-01")
    for day in ("2020-01-01", "2020-01-02"):
        repo.commit("Ottilie Marwick <b@y.test>", on=day)
    small.release(repo)
    assert (len(small.names()), len(small.json("members", "suggest"))) == (2, is_suggested)


@pytest.mark.parametrize(("old", "counts"), [("ojm", [12, 24]), ("xjm", [12, 12, 12])])
def test_initials_are_theirs_whose_later_login_has_them(small, old, counts):
    repo = small.repo()
    repo.import_commits({f"{old} <none@none>": 12})
    merge(repo, f"{old}42", "Ottilie Marwick <b@y.test>", 12)
    small.release(repo)
    assert sorted(small.counts().values()) == counts


def test_a_name_that_a_mailmap_cuts_to_initials_is_not_suggested_for_another(small):
    small.configure(mailmap=str(small.file("mailmap", "A.B. Hart <a@x.test>")))
    members(small, {"Ada Hart <a@x.test>": 12, "Alvin Hart <b@y.test>": 12})
    assert (small.names(), small.json("members", "suggest")) == (["A.B. Hart", "Alvin Hart"], [])


@pytest.mark.parametrize(("other", "is_suggested"), [("Ada Quilowen", True), ("Ada Quillaven", False)])
def test_a_rare_surname_that_lacks_a_letter_is_suggested(small, other, is_suggested):
    members(small, "Ada Quillowen <a@x.test>", f"{other} <b@y.test>")
    assert (len(small.names()), len(small.json("members", "suggest"))) == (2, is_suggested)


def test_a_given_name_is_not_suggested_for_someone_whose_address_has_another_surname(small):
    members(small, {"Flo <flo.marwick@y.test>": 12, FLO: 20})
    assert small.json("members", "suggest") == []


def test_whoever_has_a_login_of_their_own_is_not_taken_for_the_owner_of_another(small):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, "amarwick", "Ada Marwick <a@x.test>")
    merge(repo, "amarwick", "heron <h@y.test>", 3)
    merge(repo, "heron", "heron <h@y.test>", 3)
    small.release(repo)
    assert (small.names(), small.json("members", "suggest")) == (["Ada Marwick", "Bo Lund", "heron"], [])


def test_a_given_name_with_an_initial_is_suggested_and_then_joined_by_a_squash(small):
    repo = small.repo()
    repo.import_commits({"Flo H <7+owl@users.noreply.github.com>": 20, FLO: 12})
    small.release(repo)
    assert len(small.json("members", "suggest")) == 1
    repo.commit("Flo H <7+owl@users.noreply.github.com>", f"Fix\n\nCo-authored-by: {FLO}", {})
    small.release(repo)
    assert small.counts() == {"Flo Hart": 33}


def test_a_pull_request_from_a_firms_login_or_a_colleagues_suggests_nothing(small):
    repo = small.repo()
    repo.import_commits(
        {BO: 1, "Cy <q7@wickworks.test>": 1, "Ada Marwick <a@x.test>": 1, "adamarwick <a@x.test>": 1}
    )
    merge(repo, "wickworks", FLO)
    merge(repo, "adamarwick", "Di Orr <di@y.test>")
    small.release(repo)
    assert (len(small.names()), small.json("members", "suggest")) == (5, [])


def test_an_author_who_is_her_own_coauthor_earns_once(small):
    repo = small.repo()
    repo.commit(
        "Moonlyn <moon@x.test>", "Fix\n\nCo-authored-by: Moonlyn <77+moonlyn@users.noreply.github.com>"
    )
    small.release(repo)
    assert (small.names(), small.counts()) == (["Moonlyn"], {"Moonlyn": 1})


def test_an_address_that_anyone_may_have_makes_no_one_their_own_coauthor(small):
    repo = small.repo()
    repo.commit("owl <github@one.test>", "Fix\n\nCo-authored-by: Bo Lund <github@two.test>")
    repo.commit("Bo Lund <github@two.test>")
    small.release(repo)
    assert small.counts() == {"Bo Lund": 2, "owl": 1}


def test_an_owners_login_is_the_member_whose_pull_requests_came_from_it(small):
    small.declare("owners", "owners")
    repo = small.repo()
    repo.commit(BO, files={"CODEOWNERS": "* @wickwright\n"})
    merge(repo, "wickwright", FLO, 3)
    small.release(repo)
    assert small.counts("owners") == {"Flo Hart": 1}
    assert "the same name or login (wickwright)" in small.run("members", "show", "Flo Hart").stdout


def test_a_login_that_brought_anothers_commit_is_not_theirs(small):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, "fhart", FLO, 3)
    merge(repo, "fhart", "owl <owl@y.test>", 2, committer=FLO)
    small.release(repo)
    assert (small.names(), small.json("members", "suggest")) == (["Bo Lund", "Flo Hart", "owl"], [])


def test_an_owner_on_gitlab_is_found_by_the_no_reply_address(small):
    small.declare("owners", "owners")
    repo = small.repo()
    repo.git("remote", "add", "origin", "https://gitlab.com/wick/lamp.git")
    repo.commit("Flo Hart <123-fhart@users.noreply.gitlab.com>", files={"CODEOWNERS": "* @fhart\n"})
    small.release(repo)
    assert (small.names(), small.counts("owners")) == (["Flo Hart"], {"Flo Hart": 1})


def test_initials_that_stop_where_a_name_starts_are_suggested(small):
    members(small, {"fqh <none@none>": 12, FLO: 20, BO: 20})
    [found] = small.json("members", "suggest")
    assert (found["keep"]["name"], found["other"]["name"]) == ("Flo Hart", "fqh")


@pytest.mark.parametrize(
    ("bare", "others", "count"),
    [
        ("flo <flo@localhost>", [], 1),
        ("Flo <hart@y.test>", [], 1),
        ("Flo <owl@y.test>", [], 0),
        ("flo <flo@localhost>", ["Flo Reed <reed@y.test>"], 0),
    ],
)
def test_a_given_name_is_suggested_for_its_one_holder_unless_the_address_is_anothers(
    small, bare, others, count
):
    members(small, {bare: 12, BO: 40, "Flo Hart <h7@x.test>": 20, **dict.fromkeys(others, 3)})
    assert len(small.json("members", "suggest")) == count


def take_turns(repo, *authors, zones=()):
    for author, zone in zip_longest(authors, zones, fillvalue="+02:00"):
        repo.commit(author, committer=author, zone=zone)


ERIK, ERIKS_PC = "Erik Vale <e7@x.test>", "erik <erik@pc.(none)>"


def test_a_computer_with_no_address_is_theirs_who_shares_its_branch_also_when_read_in_slices(small):
    repo = small.repo()
    for author in (ERIK, ERIKS_PC, ERIK):
        take_turns(repo, author)
        small.release(repo)
    assert small.counts() == {"Erik Vale": 3}
    assert "in the same time zone" in small.run("members", "show", "Erik Vale").stdout


@pytest.mark.parametrize(
    ("authors", "zones", "suggestions"),
    [
        ((ERIK, ERIKS_PC), (), 1),
        ((ERIK, ERIKS_PC, ERIK), ("+02:00", "-05:00"), 0),
        ((ERIK, ERIKS_PC, ERIK, "Erik Reed <r@y.test>", ERIKS_PC), (), 0),
        (("Kenji <a@x.test>", "Kenji <b@y.test>") * 12, (), 1),
        (("Kenji <a@x.test>",) * 12 + ("Kenji <b@y.test>",) * 12, (), 1),
        (("Alex <a@x.test>", "Alex <b@y.test>") * 3, (), 1),
        (("Jose Hart <a@x.test>", "Jorge Hart <b@y.test>") * 3, (), 0),
    ],
)
def test_namesakes_on_one_branch_stay_apart(small, authors, zones, suggestions):
    repo = small.repo()
    take_turns(repo, *authors, zones=zones)
    small.release(repo)
    assert (len(small.names()), len(small.json("members", "suggest"))) == (len(set(authors)), suggestions)


def test_patches_that_a_maintainer_applies_in_turn_tell_nothing(small):
    repo = small.repo()
    for author in (ERIK, ERIKS_PC, ERIK):
        repo.commit(author, committer=BO)
    small.release(repo)
    assert (len(small.names()), small.json("members", "suggest")) == (2, [])


def test_a_given_name_and_pull_requests_from_one_login_make_one_member(small):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, "wickwright", FLO, 3)
    merge(repo, "wickwright", "Flo <q7@y.test>")
    small.release(repo)
    assert small.counts()["Flo Hart"] == 4


@pytest.mark.parametrize(("committer", "suggestions"), [(FLO, 1), ("wickwright <w@y.test>", 0)])
def test_one_pull_request_from_anothers_login_is_suggested_unless_they_committed_it(
    small, committer, suggestions
):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, "wickwright", "wickwright <w@y.test>", 3)
    merge(repo, "wickwright", FLO, committer=committer)
    small.release(repo)
    assert (len(small.names()), len(small.json("members", "suggest"))) == (3, suggestions)


@pytest.mark.parametrize(
    ("login", "last_as_vale", "names"),
    [
        ("ottivale", "2015-01-01", ["Ottilie Hart"]),
        ("wickworks", "2015-01-01", ["Ottilie Hart", "Ottilie Vale"]),
        ("ottivale", "2016-01-01", ["Ottilie Hart", "Ottilie Vale"]),
    ],
)
def test_a_new_surname_on_a_login_of_their_own_is_one_member_and_is_shown(small, login, last_as_vale, names):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, login, "Ottilie Vale <o.vale@uni.test>", 4)
    repo.commit("Ottilie Vale <o.vale@uni.test>", on=last_as_vale)
    merge(repo, login, "Ottilie Hart <o.hart@uni.test>", 3, on="2015-02-01")
    repo.commit("Ottilie Hart <o.hart@uni.test>", on="2015-12-01")
    small.release(repo)
    assert small.names() == ["Bo Lund", *names]


@pytest.mark.parametrize(
    ("earlier", "later", "shown"),
    [
        (3, ["Ada Hart", "Ada Hart"], "Ada Hart"),
        (1, ["Ada Hart"], "Ada Hart"),
        (3, ["Ada Hart"], "Ada Vale"),
        (3, ["Ada Hart", "Ada Hart", "Ada Vale"], "Ada Vale"),
        (3, ["Night Owl", "Night Owl"], "Ada Vale"),
    ],
)
def test_a_name_that_someone_has_changed_to_is_shown(small, earlier, later, shown):
    repo = small.repo()
    repo.commits(earlier, ADA)
    for year, name in enumerate(later, 2015):
        repo.commit(f"{name} <ada@x.test>", on=f"{year}-01-01")
    small.release(repo)
    assert small.names() == [shown]


def test_what_two_tell_together_joins_a_third(small):
    repo = small.repo()
    repo.commit(BO)
    merge(repo, "wickwright", "Flo <a@x.test>")
    repo.commit("Quillowen <b@y.test>")
    repo.commit("Quillowen <c@z.test>", committer="Quillowen <c@z.test>")
    merge(repo, "wickwright", "Quillowen <c@z.test>", 3)
    repo.commit("Flo <b@y.test>")
    small.release(repo)
    assert len(small.names()) == 2


def test_a_login_in_a_trailer_is_its_owners(small):
    repo = small.repo()
    repo.commit("Kenji Hart <7+kenji@users.noreply.github.com>")
    repo.commit(BO, "Fix\n\nCo-authored-by: @kenji")
    small.release(repo)
    assert small.counts() == {"Kenji Hart": 2, "Bo Lund": 1}


def test_a_suggested_mailmap_line_keeps_the_full_name(small):
    members(small, {"fhart <f@y.test>": 9, BO: 40, FLO: 1})
    assert small.run("members", "suggest", "--mailmap").stdout.count("Flo Hart <") >= 1
    assert not any(
        each.startswith("fhart") for each in small.run("members", "suggest", "--mailmap").stdout.split("\n")
    )


@pytest.mark.parametrize("file", ["AUTHORS", "AUTHORS.md"])
def test_namesakes_whom_the_project_lists_apart_are_two_members(small, file):
    other, repo = "Ada Vale <vale@y.test>", small.repo()
    repo.commit(ADA, files={file: f"{ADA}\n{BO}\n{other}\n"})
    repo.commit(other)
    small.release(repo)
    assert small.names() == ["Ada Vale", "Ada Vale"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".all-contributorsrc", json.dumps({"contributors": [{"login": "owl", "name": "Flo Hart"}]})),
        (
            "CITATION.cff",
            "authors:\n- given-names: Flo\n  family-names: Hart\n  email: 7+owl@users.noreply.github.com\n",
        ),
    ],
)
def test_a_list_of_people_ties_a_login_to_a_name(small, file, text):
    repo = small.repo()
    repo.commit(FLO, files={file: text})
    repo.commit("owl <7+owl@users.noreply.github.com>")
    small.release(repo)
    assert small.counts() == {"Flo Hart": 2}


def test_evidence_that_comes_later_moves_the_work(small):
    repo = small.repo()
    repo.commits(2, "owl <owl@y.test>")
    repo.commit(FLO)
    small.release(repo)
    repo.commit(FLO, files={"AUTHORS": "Flo Hart <flo@hart.test> <owl@y.test>\n"})
    small.release(repo)
    assert small.counts() == {"Flo Hart": 4}


def test_a_name_in_brackets_is_a_name_unless_it_is_a_placeholder(small):
    assert members(small, "(Owl) <a@x.test>", "(no author) <(no author)@9f2c41d0>") == {"Owl": 1}


def test_a_translator_whom_weblate_gives_a_number_is_shown_by_their_login(small):
    numbered = "Hosted Weblate user {} <{}@users.noreply.hosted.weblate.org>".format
    assert members(small, numbered(54391, "owl"), numbered(54392, "heron")) == {"owl": 1, "heron": 1}


def test_deleted_accounts_are_no_member(small):
    deleted = [f"Deleted User <noreply+{n}@weblate.org>" for n in range(12)]
    assert members(small, ADA, *deleted, "_ <_@users.noreply.github.com>") == {"Ada Vale": 1}


@pytest.mark.parametrize(
    "tool",
    [
        "Antigravity <agent@x.test>",
        "opendevin <opendevin@all-hands.dev>",
        "Claude <81847+Claude@users.noreply.github.com>",
        "Languages add-on <noreply-addon-languages@weblate.org>",
        "DeepL <noreply-mt-deepl@weblate.org>",
        "Miss Backport (bot) <backport@x.test>",
        "Release token <project_4711_bot_0a1b2c3d@noreply.gitlab.com>",
        "wick team <ops+robot@x.test>",
        "Translators <translators@weblate>",
        "Wick administrative account <wick@x.test>",
        "table code generator <tables@x.test>",
        "Yarn <https://yarn.test>",
        "The Codacy Badger <badger@x.test>",
        "lantern/list-contributors <no-reply@x.test>",
    ],
)
def test_a_tool_earns_nothing_as_author_or_coauthor(small, tool):
    repo = small.repo()
    repo.commit("Claude <claude@marsh.test>", f"Fix\n\nCo-authored-by: {tool}")
    repo.commit(tool)
    small.release(repo)
    assert small.counts() == {"Claude": 1}


def test_an_assistant_in_a_trailer_earns_nothing(small):
    small.declare("help", "trailers", trailers=["Assisted-by"])
    repo, helpers = small.repo(), ("LLM", "Google Gemini", "Claude", "Claude Marsh <claude@marsh.test>")
    repo.commit(ADA, "Fix\n\n" + "".join(f"Assisted-by: {each}\n" for each in helpers))
    small.release(repo)
    assert small.names() == ["Ada Vale", "Claude Marsh"]


@pytest.mark.parametrize(
    "trailer",
    [
        "Co-authored-by: Ada Vale (some modifications & commit message) <ada@x.test>",
        "Co-authored-by : Ada Vale <ada@x.test>",
        "Co-authored-by: Ada Vale\n  <ada@x.test>",
        "Co-authored-by:\n Ada Vale <ada@x.test>",
    ],
)
def test_a_coauthor_is_read_as_git_reads_the_trailer(small, trailer):
    repo = small.repo()
    repo.commit(ADA)
    repo.commit(BO, f"Fix\n\n{trailer}\n")
    small.release(repo)
    assert small.counts() == {"Ada Vale": 2, "Bo Lund": 1}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("moth on github", "moth"),
        ("U-PC\\moth", "moth"),
        ("Author: Flo Hart", "Flo Hart"),
        ("Flo\\ Hart", "Flo Hart"),
        ("=?UTF-8?q?Zo=C3=AB=20Hart?=", "Zoë Hart"),
        ("=?UTF-8?q?Zo=1B=0A?=", "Zo"),
    ],
)
def test_what_is_no_part_of_a_name_is_not_shown(small, written, shown):
    assert members(small, f"{written} <m@x.test>") == {shown: 1}


def test_a_job_that_signs_with_a_maintainers_address_earns_nothing_for_them(small):
    assert members(small, FLO, "Changelog-bot <flo@hart.test>") == {"Flo Hart": 1}


@pytest.mark.parametrize("slip", ["--global", "Lantern Bot"])
def test_a_name_from_a_misconfigured_git_is_not_the_one_that_is_shown(small, slip):
    assert members(small, {f"{slip} <m@x.test>": 3, "Moth <m@x.test>": 1}) == {"Moth": 4}

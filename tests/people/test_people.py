"""One identity that is several people, several that are one, changed names, and what is no person."""

import pytest

from tests.support.repos import ADA, BO

CY = "Cy Marsh <cy@x.test>"
IDA = "Ida Vale <ida@y.test>"


def history(community, counts, name="project"):
    repo = community.repo(name)
    repo.import_commits(counts)
    return repo


def suggested(community):
    return [{each["keep"]["name"], each["other"]["name"]} for each in community.json("members", "suggest")]


SEVERAL = {
    "a pair": ({"Ada Vale and Bo Lund <ada@x.test>": 1}, (6, 6)),
    "a pair on an address of its own": ({"Ada Vale & Bo Lund <pair+ada+bo@x.test>": 1}, (6, 6)),
    "a team's address": ({"Ada Vale <team@x.test>": 3, "Bo Lund <team@x.test>": 4}, (8, 9)),
    "a company's address": ({"Ada Vale <acme@x.test>": 3, "Bo Lund <acme@x.test>": 4}, (8, 9)),
    "a relay": ({"Ada Vale via Gadget <g@x.test>": 1, "Bo Lund via Gadget <g@x.test>": 2}, (6, 7)),
    "a list": ({"'Ada Vale' via dev <list@x.test>": 1, "Bo Lund (via dev) <list@x.test>": 1}, (6, 6)),
    "a relay in capitals": (
        {"Ada Vale Via Gadget <g@x.test>": 1, "Bo Lund Via Gadget <g@x.test>": 1},
        (6, 6),
    ),
    "first names on each one's address": (
        {"Ada and Bo <ada@x.test>": 1, "Ada and Bo <bo@x.test>": 1},
        (6, 6),
    ),
    "a comma on each one's": ({f"Ada Vale, Bo Lund <{who}@x.test>": 1 for who in ("ada", "bo")}, (6, 6)),
    "a slip": ({"Ada Vale <bo@x.test>": 1}, (6, 5)),
    "a slip each way": ({"Ada Vale <bo@x.test>": 1, "Bo Lund <ada@x.test>": 1}, (6, 6)),
    "tags on one mailbox": ({"Ada Vale <acme+a@x.test>": 1, "Bo Lund <acme+b@x.test>": 1}, (6, 6)),
}


@pytest.mark.parametrize("case", SEVERAL)
@pytest.mark.parametrize("order", ["together", "shared first", "shared last"])
def test_an_identity_that_several_people_use_joins_none_of_them(small, case, order):
    shared, (ada, bo) = SEVERAL[case]
    own = {ADA: 5, BO: 5}
    repo = small.repo()
    for counts in {"together": [own | shared], "shared first": [shared, own], "shared last": [own, shared]}[
        order
    ]:
        repo.import_commits(counts)
        small.release(repo)
    small.reconcile()
    small.run("members", "suggest", "--merge-certain")
    assert small.counts() == {"Ada Vale": ada, "Bo Lund": bo}


@pytest.mark.parametrize(
    "authors",
    [
        ("Ada Vale via Gadget <g@x.test>", "Bo Lund via Gadget <g@x.test>"),
        ("Ada Vale <team@x.test>", "Bo Lund <team@x.test>"),
        ("Ada Vale <cvs@x.test>", "Bo Lund <cvs@x.test>", "Cy Marsh <cvs@x.test>"),
    ],
)
def test_people_who_have_only_a_shared_address_are_still_themselves(small, authors):
    small.release(history(small, dict.fromkeys(authors, 1)))
    assert small.names() == ["Ada Vale", "Bo Lund", "Cy Marsh"][: len(authors)]


@pytest.mark.parametrize("other", ["Bo Vale", "Ida Vale", "Ada Lund", "bolund", "李明"])
@pytest.mark.parametrize("slips", [1, 3])
def test_slips_fuse_no_two_established_members(small, other, slips):
    small.release(history(small, {ADA: 50, f"{other} <b@x.test>": 50, "Ada Vale <b@x.test>": slips}))
    assert small.counts() == {"Ada Vale": 50 + slips, other: 50}


@pytest.mark.parametrize(
    "pair",
    [
        ("Mark Vale <team@x.test>", "Mary Vale <team@x.test>"),
        ("avale <team@x.test>", "blund <team@x.test>"),
        ("avale <acme+ada@x.test>", "blund <acme+bo@x.test>"),
    ],
)
def test_two_people(small, pair):
    small.release(history(small, dict.fromkeys(pair, 1)))
    assert len(small.names()) == 2


@pytest.mark.parametrize(
    "pair",
    [
        ("av <ada+git@x.test>", "Ada Vale <ada@x.test>"),
        ("Jörg Müller <a@x.test>", "Joerg Mueller <b@x.test>"),
        ("ada@x.test <other@y.test>", ADA),
        ("J. Robin Vale <a@x.test>", "J Robin Vale <b@x.test>"),
        (ADA, "Ada Lund <ada@x.test>"),
        (ADA, "Dark Lantern <ada@x.test>"),
        ("Research and Development <rd@x.test>", "rd <rd@x.test>"),
    ],
)
def test_one_person(small, pair):
    small.release(history(small, dict.fromkeys(pair, 1)))
    assert list(small.counts().values()) == [2]


@pytest.mark.parametrize(
    "pair",
    [
        ("A. Vale <a@x.test>", "Ada Vale <b@x.test>"),
        ("Mike Vale <a@x.test>", "Michael Vale <b@x.test>"),
    ],
)
def test_suggested(small, pair):
    small.release(history(small, dict.fromkeys(pair, 1)))
    [suggestion] = small.json("members", "suggest")
    assert not suggestion["is_certain"]


@pytest.mark.parametrize(
    "authors",
    [
        (ADA, "Arthur Vale <arthur@x.test>"),
        (ADA, "Ada Lund <ada@y.test>", "ada <ada@z.test>"),
        ("Ada Vale <info@x.test>", "info <info@y.test>"),
    ],
)
def test_not_suggested(small, authors):
    small.release(history(small, dict.fromkeys(authors, 1)))
    assert suggested(small) == []


@pytest.mark.parametrize("entry", [f"{IDA} <ada@x.test>", f"{IDA} {ADA}", "Ida Vale <ada@x.test>"])
@pytest.mark.parametrize("in_b", [ADA, IDA, BO])
@pytest.mark.parametrize("is_later", [False, True])
def test_a_mailmaps_word_on_a_name_is_final_whichever_repository_holds_it(small, entry, in_b, is_later):
    a, b = history(small, {ADA: 7, "Ada Vale <at@work.test>": 1}, "a"), history(small, {in_b: 2}, "b")
    a.describe("wick", "Ada Vale")
    a.git("tag", "v1.0")
    if is_later:
        small.release(a, b)
    b.commit(CY, files={".mailmap": entry})
    small.release(a, b)
    small.run("report", "--out", "pages")
    assert "Ada" not in small.published()
    small.run("members", "suggest", "--merge-certain")
    expected = {"Ida Vale": 9, "Bo Lund": 2} if in_b == BO else {"Ida Vale": 11}
    assert small.counts() == expected | {"Cy Marsh": 1}


def test_a_rename_outweighs_another_mailmap_that_gives_the_old_name(small):
    a, b = history(small, {"av <ada@x.test>": 9}, "a"), history(small, {ADA: 2}, "b")
    a.commit(CY, files={".mailmap": ADA})
    b.commit(CY, "Rename", {".mailmap": f"Ida Stone <ida@y.test> {ADA}"})
    small.release(a, b)
    assert small.counts() == {"Ida Stone": 11, "Cy Marsh": 2}


def test_the_mailmap_of_a_repository_whose_commits_are_skipped_is_heard(small):
    a, b = history(small, {ADA: 1}, "a"), small.repo("b")
    b.commit(CY, files={".mailmap": f"{IDA} <ada@x.test>"})
    small.configure(skip_commits_of=["b"])
    small.release(a, b)
    assert small.counts() == {"Ida Vale": 1}


def test_a_mailmap_that_corrects_a_slip_renames_no_one(small):
    repo = history(small, {ADA: 5, BO: 5, "Ada Vale <bo@x.test>": 1})
    repo.commit(CY, files={".mailmap": f"{BO} Ada Vale <bo@x.test>"})
    small.release(repo)
    assert small.counts() == {"Ada Vale": 5, "Bo Lund": 6, "Cy Marsh": 1}


def test_only_people_earn(small):
    bots = (
        "bors",
        "lantern-ci-bot",
        "Lantern Release Bot",
        "Lantern Bot",
        "svn2git",
        "wickbot",
        "Lantern CI",
        "Release Workflow",
        "lantern-build-server",
    )
    people = (
        "Pat Talbot",
        "Robin Bott",
        "Erwan Le Bot",
        "jtalbot",
        "Claude Marsh",
        "Jan Bot",
        "kbot",
        "Max Job",
    )
    small.configure(bots=["!kbot"])
    repo = history(
        small,
        {f"{name} <{'jan' if name == 'Jan Bot' else n}@x.test>": 1 for n, name in enumerate(bots + people)},
    )
    helpers = (
        "Qwen-Coder <qwen-coder@x.test>",
        "NAME <NAME@EXAMPLE.COM>",
        "ANOTHER-NAME <ANOTHER-NAME@EXAMPLE.COM>",
        "{name} <{email}>",
        "GitHub <noreply@github.com>",
        "Lantern Agent <svc-lantern-agent@x.test>",
    )
    repo.commit(ADA, "Change\n\n" + "".join(f"Co-authored-by: {each}\n" for each in helpers))
    small.release(repo)
    assert small.names() == sorted((*people, "Ada Vale"))


def test_a_member_who_is_added_to_the_bots_leaves_the_pages_and_their_grants_stop_counting(community):
    repo = history(community, {ADA: 1, "Tidy Helper <tidy@x.test>": 3, "tidy <tidy@x.test>": 1})
    community.release(repo)
    community.run("report", "--out", "pages")
    community.configure(bots=["Tidy Helper"])
    community.release(repo)
    community.run("report", "--out", "pages")
    assert "tidy" not in (community.published() + community.run("leaderboard").stdout).lower()
    assert "no page shows them" in community.run("explain", "Tidy Helper").stdout
    assert (community.counts(), community.reconcile().removed) == ({"Ada Vale": 1}, 4)


@pytest.mark.parametrize(("signed", "is_suggested"), [(3, True), (2, False)])
def test_a_login_that_mostly_signs_off_as_a_member_is_suggested(small, signed, is_suggested):
    repo = history(small, {ADA: 5, "zeno <z@y.test>": 1})
    for _ in range(signed):
        repo.commit("zeno <z@y.test>", f"Squashed\n\nSigned-off-by: {ADA}")
    small.release(repo)
    assert suggested(small) == [{"Ada Vale", "zeno"}] * is_suggested


def test_a_login_that_ends_in_bot_is_a_persons_if_their_name_goes_with_its_address(small):
    small.release(
        history(small, {"wick-bot <w@x.test>": 4, "Ada <w@x.test>": 1, "lantern-bot <l@x.test>": 1})
    )
    assert list(small.counts().values()) == [5]


def test_a_nickname_on_a_members_address_is_theirs(small):
    nicknames = {"Dark Lantern <x9@x.test>": 3, "Addie Vale <x9@x.test>": 1, "Addie Vale <fun@y.test>": 2}
    small.release(history(small, {"Ada Vale <x9@x.test>": 40, ADA: 5} | nicknames))
    assert small.counts() == {"Ada Vale": 51}


def test_two_surnames_with_one_given_name_that_use_each_others_addresses_are_one_person(small):
    crossed = {"Ada Lund <ada@x.test>": 1, "Ada Vale <lund@work.test>": 1}
    small.release(history(small, {ADA: 20, "Ada Lund <lund@work.test>": 20} | crossed))
    assert list(small.counts().values()) == [42]

"""Who earns by a message, and what is shown of it."""

import pytest

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.lists.messages import fields_of, parse_message
from achievements_pipeline.readers.lists.senders import parse_sender
from tests.pages.sites import HOSTILE, all_text, build, member_page, texts
from tests.readers.lists.mail import listed, mbox, message
from tests.support.repos import ADA, BO

LIST = {"List_Id": "Talk <talk.lists.x.test>", "List_Post": "<mailto:talk@lists.x.test>"}


def parsed(text):
    return parse_message(fields_of(mbox(text)), "key", "dev")


@pytest.mark.parametrize(
    "written",
    [
        "Ada Vale <ada@x.test>",
        "ada@x.test (Ada Vale)",
        "ada at x.test (Ada Vale)",
        "Ada Vale <ada at x.test>",
        '"Vale, Ada" <ada@x.test>',
        "ada at x.test (Vale, Ada (Wick Ltd))",
        "Prof Ada Vale <ada@x.test> (Ada Vale)",
        "ada at x.test (=?ISO-8859-1?Q?Ada_?=\n =?UTF-8?B?VmFsZQ==?=)",
        "'Ada Vale'\t<ada@x.test",
    ],
)
def test_a_sender_is_read_however_it_is_written(written):
    assert parse_sender(written) == Identity("Ada Vale", "ada@x.test")


@pytest.mark.parametrize(
    "written",
    ["ada@x.test", "ada at x.test (ada at x.test)", "=?nonsense?Q?x?= <ada@x.test>", "<ada@x.test>"],
)
def test_an_address_is_no_name(written):
    assert parse_sender(written) == Identity("", "ada@x.test")


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "auto_reply"},
        {"Return_Path": "<>"},
        {"Content_Type": "multipart/report; report-type=delivery-status"},
        {"Content_Type": "Multipart/Digest"},
        {"X_GitHub_Reason": "mention"},
        {"subject": "[dev] Out of Office: Wicks"},
        {"subject": "Automatic reply: Wicks"},
        {"sender": "Mail Delivery System <MAILER-DAEMON@x.test>"},
        {
            "sender": "dev-request at lists.x.test (dev-request at lists.x.test)",
            "subject": "dev Digest, Vol 1",
        },
        {"sender": "dev at lists.x.test"},
        {"sender": "Talk <talk@lists.x.test>", **LIST},
        {"sender": ""},
    ],
    ids=str,
)
def test_what_no_person_wrote_earns_nothing(fields):
    assert parsed(message(1, **fields)) is None


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "no", "Precedence": "bulk", **LIST},
        {"subject": "Re: Out of office replies on this list"},
        {"subject": "[dev] dev Digest, Vol 1, Issue 2"},
        {"sender": "Ada Vale via Talk <talk@lists.x.test>", "Reply_To": f"talk@lists.x.test, {ADA}", **LIST},
        {"sender": '"Vale, Ada via Talk" <talk@lists.x.test>', "Cc": f"{BO}, {ADA}", **LIST},
        {"sender": "Talk <talk@lists.x.test>", "X_Original_From": ADA, **LIST},
    ],
    ids=str,
)
def test_a_person_is_found_also_behind_the_list(fields):
    assert parsed(message(1, **fields)).who == Identity("Ada Vale", "ada@x.test")


@pytest.mark.parametrize(
    ("date", "taken"),
    [
        ("Tue, 5 May 2020 00:30:00 +0200", "2020-05-04 22:30"),
        ("Tue May  5 10:00:00 2020", "2020-05-05 10:00"),
        *(
            (wrong, "2020-05-06 08:00")
            for wrong in ("", "soon", "1 Jan 1970 00:00 +0000", "1 Jan 2999 00:00")
        ),
    ],
)
def test_a_date_is_in_utc_and_the_archives_where_the_senders_is_wrong(date, taken):
    assert f"{parsed(message(1, date=date)).date:%F %H:%M}" == taken


def test_a_veteran_is_one_member_through_new_scrambled_and_relayed_addresses(small):
    senders = [
        *("ada at x.test (Ada Vale)", "ada at lantern.test (Vale, Ada)", "ada.vale at x.test (Ada Vale)"),
        "@d@ @end|ng |rom x@te@t (A. Vale)",
        "@d@@v@ie m@iii@g oii x@test (@d@@v@ie m@iii@g oii x@test)",
        *(f"{name} via dev <dev@lists.x.test>" for name in ("Ada Vale", "Bo Lund")),
    ]
    listed(small, small.file("dev.mbox", mbox(*(message(n, each) for n, each in enumerate(senders, 1)))))

    assert small.counts("posts") == {"Ada Vale": 6, "Bo Lund": 1}


def test_a_surname_with_no_name_at_a_members_domain_is_suggested(small):
    listed(small, small.file("dev.mbox", mbox(message(1), message(2, "vale at x.test"))))

    assert [each["reason"] for each in small.json("members", "suggest")] == [
        "the same name and domain (vale at x.test); the same domain (x.test); one starts when the other stops"
    ]


def test_a_subject_is_text_and_no_address_reaches_a_page(community):
    subjects = (HOSTILE, "Ask bo@x.test, or bo at x.test", "=?utf-8?q?Clear=1B[2J=0Athis?=")
    mail = [message(n, "ada@x.test", subject) for n, subject in enumerate(subjects, 1)]
    listed(community, community.file("dev.mbox", mbox(*mail)))

    site = build(community)

    assert texts(member_page(site, 1), ".work-items bdi") == ["Clear [2J this", "Ask …, or …", HOSTILE]
    assert "x.test" not in all_text(site) + community.run("thanks").stdout
    assert "\x1b" not in community.run("explain", "1", "--achievement", "posts").stdout


def test_every_decision_holds_for_someone_who_never_committed(community):
    people = [ADA, BO, "Cy Moss <cy@x.test>", "Di Okoro <di@x.test>"]
    file = community.file("dev.mbox", mbox(*(message(n, each) for n, each in enumerate(people, 1))))
    listed(community, file)
    community.run("members", "rename", "Ada Vale", "Ada Quist")
    community.run("members", "hide", "Bo Lund")
    community.run("members", "erase", "Cy Moss", "--apply")
    community.configure(bots=["di@x.test"])

    community.run("forget", file)
    listed(community, community.file("new.mbox", mbox(*(message(n, people[n % 4]) for n in range(1, 9)))))

    thanked = community.json("thanks")["contributors"]
    assert {each["name"]: each["counts"]["posts"] for each in thanked} == {"Ada Quist": 2}
    assert "Moss" not in str(community.dump())


def test_a_lists_notices_are_no_ones():
    assert parsed(message(1, "Group Notice <dev+owner@groups.io>")) is None


@pytest.mark.parametrize(("sender", "name"), [("dev", ""), ("Ada Vale", "Ada Vale")])
def test_the_writer_may_be_the_original_sender(sender, name):
    sent = message(1, f"{sender} <dev@lists.x.test>", X_Original_Sender="ada@x.test")
    assert parsed(sent).who == Identity(name, "ada@x.test")


def test_a_pasted_patch_is_no_message(small):
    patch = f"From {'a' * 40} Mon Sep 17 00:00:00 2001\n{message(None, BO, '[PATCH] Fix')}"
    listed(small, small.file("dev.mbox", mbox(message(1, body=f"See:\n\n{patch}"), message(2))))
    assert small.counts("posts") == {"Ada Vale": 2}

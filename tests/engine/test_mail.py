"""Promise 7: `grant --notify` mails, and nothing else does."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from achievements_pipeline.engine.badges.awarding import award_pending
from achievements_pipeline.store import tables as t
from tests.support.community import TESTER
from tests.support.servers import free_port

NOTIFY = ("grant", "1", "mailing-list", "--note", "A private note", "--notify")


@pytest.fixture
def inbox(small):
    envelopes = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            envelopes.append(envelope)
            return "250 OK"

    server = Controller(Handler(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    small.configure(smtp_host="127.0.0.1", smtp_port=server.port)
    yield envelopes
    server.stop()


def test_only_grant_with_notify_sends_mail(small, inbox):
    repo = small.repo()
    for year in range(2010, 2020):
        repo.commit(on=f"{year}-06-01")
    small.run("release", "--repo", repo)
    shas = small.add_commits("Bo Lund", 12)
    small.run("backfill", "--async")
    assert award_pending(small.db, TESTER).changes
    small.drop_commits(shas[:1])
    small.add_commits("Cy Moss", 1)
    small.run("reconcile", "--apply")
    small.db.execute(t.grants.update().values(user_id=1))
    assert "gains" in small.run("recalculate").stdout
    small.run("grant", "--from", small.file("grants.csv", "member,achievement,note\n1,publisher,A post\n"))
    small.run("grant", "1", "documentation", "--note", "Quietly")
    assert inbox == []

    small.run(*NOTIFY)
    [envelope] = inbox
    message = message_from_bytes(envelope.content, policy=policy.default)
    assert (envelope.rcpt_tos, message["Subject"]) == (["ada@x.test"], "You earned the bronze Regular badge")
    assert "private" not in message.get_content()

    assert "no new rank" in small.run(*NOTIFY).stdout
    assert len(inbox) == 1


def test_a_name_cannot_add_a_header_or_a_recipient(small, inbox):
    small.add_commits("Ada Vale", 1)
    small.db.execute(t.members.update().values(display_name='Zoë "x" <e@x.test>,\r\nBcc: e@x.test'))
    small.run(*NOTIFY)
    message = message_from_bytes(inbox[0].content, policy=policy.default)
    assert inbox[0].rcpt_tos == [address.addr_spec for address in message["To"].addresses] == ["ada@x.test"]
    assert message["Bcc"] is None


def test_a_mail_failure_loses_no_grant(small, inbox):
    small.configure(smtp_security="starttls")  # which this server does not offer
    small.add_commits("Ada Vale", 1)
    assert "The grant is saved, but no mail was sent" in small.run(*NOTIFY).stderr
    assert (inbox, small.ranks("Ada Vale", "mailing-list")) == ([], ["bronze"])

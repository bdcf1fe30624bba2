"""Open Badges, as two verifiers that are not ours judge them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from openbadgeslib.ob3 import OB3LdpVerifier, OB3VerificationError

from tests.pages.sites import HOSTILE, contents, data, html
from tests.support.repos import ADA, BO
from tests.support.servers import tool

URL = "https://wick.test/fame/"
CY = "Cy Moss <cy@x.test>"


@pytest.fixture
def signing(new, monkeypatch):
    repo = new.repo()
    repo.import_commits({ADA: 3, BO: 3, CY: 1})
    new.configure(repositories=[str(repo)], report_dir="site", report_url=URL, only_declared=True)
    new.configure(community_name=f"{HOSTILE} \\ 🕯")
    new.declare("commits", "commits", ranks=[1, 3])
    new.declare("months", "commits", per="month", ranks=[1])
    monkeypatch.setenv("ACHIEVEMENTS_SIGNING_KEY", new.run("keygen").stdout.strip())
    new.run("release")
    return new


def issued(community):
    site = community.folder / "site"
    return {
        (member["name"], badge["badge"]): (site / badge["credential"]).read_text()
        for member in data(site)["members"]
        for badge in member["badges"]
        if "credential" in badge
    }


def by_python(community, credentials):
    def verifies(text):
        try:
            OB3LdpVerifier().verify(
                text,
                check_status=True,
                verify_status_list=False,  # it can do so only for a JWT; the other one does
                download=lambda url: (community.folder / "site" / url.removeprefix(URL)).read_bytes(),
            )
        except OB3VerificationError:
            return False
        return True

    return list(map(verifies, credentials))


def by_node(community, credentials):
    files = [community.file(f"credential-{n}.json", text) for n, text in enumerate(credentials)]
    command = [
        "node",
        Path(__file__).with_name("verify.mjs"),
        tool("verifier"),
        community.folder / "site",
        URL,
    ]
    return json.loads(subprocess.run([*command, *files], capture_output=True, check=True).stdout)


@pytest.mark.processes
@pytest.mark.parametrize("verify", [by_python, by_node])
def test_only_a_change_or_a_decision_ends_a_credential(signing, verify):
    before = issued(signing)
    own = before["Ada Vale", "commits"]
    changes = (("Ada Vale", "Eve Vale"), ("Silver", "Gold"), ('"validFrom":"20', '"validFrom":"19'))
    forged = [own.replace(*change) for change in changes]
    assert verify(signing, [*before.values(), *forged]) == [True] * 6 + [False] * 3

    signing.run("revoke", "Ada Vale", "commits", "silver", "--note", "Spam")
    signing.run("members", "hide", "Bo Lund")
    signing.run("members", "erase", "Cy Moss", "--apply")

    verdicts = dict(zip(before, verify(signing, before.values()), strict=True))
    assert [key for key, holds in verdicts.items() if holds] == [("Ada Vale", "months")]
    assert {name for name, _ in issued(signing)} == {"Ada Vale"}
    assert len(list((signing.folder / "site/credentials").iterdir())) == 2


def test_a_rebuild_signs_the_same_and_no_file_has_the_key(signing):
    site, key = signing.folder / "site", signing.settings.signing_key.encode()
    before = {name: each for name, each in contents(site).items() if name.startswith(("cred", "issuer"))}
    assert not [name for name, content in contents(signing.folder).items() if key[1:] in content]
    signing.close()
    shutil.rmtree(site)
    shutil.rmtree(signing.settings.home)
    Path(signing.settings.database.removeprefix("sqlite:///")).unlink(missing_ok=True)
    signing.run("release")
    assert before.items() <= contents(site).items()


def test_earlier_credentials_outlive_a_higher_rank_a_merge_and_a_new_key_but_not_a_theft(
    signing, monkeypatch
):
    before = list(issued(signing).values())
    signing.run("members", "merge", "Bo Lund", "Cy Moss")
    monkeypatch.setenv("ACHIEVEMENTS_SIGNING_KEY", signing.run("keygen").stdout.strip())
    signing.run("report")
    assert all(by_python(signing, [*before, *issued(signing).values()]))

    newest = signing.run("keygen", "--stolen").stdout.strip()
    assert "was stolen" in signing.run("report", status=2).stderr
    monkeypatch.setenv("ACHIEVEMENTS_SIGNING_KEY", newest)
    signing.run("report")
    assert not any(by_python(signing, before)) and all(by_python(signing, issued(signing).values()))


def test_without_a_key_nothing_is_offered_and_a_wrong_one_is_not_shown(signing, monkeypatch):
    site = signing.folder / "site"
    monkeypatch.setenv("ACHIEVEMENTS_SIGNING_KEY", "zSecretTypo")
    refusal = signing.run("report", status=2).stderr
    assert "keygen" in refusal and "Typo" not in refusal
    monkeypatch.delenv("ACHIEVEMENTS_SIGNING_KEY")
    signing.run("report")
    page = html(site / data(site)["members"][0]["badges"][0]["page"])
    assert not issued(signing) and "Open Badge" not in page.text and "Add to LinkedIn" in page.text

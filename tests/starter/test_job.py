"""`achievements init --ci`."""

import json

import pytest
import yaml

from achievements_pipeline.starter import job


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        (None, "achievements-pipeline==1.2"),
        (
            {"url": "https://me:secret@x.test/a.git", "vcs_info": {"commit_id": "abc"}},
            "git+https://x.test/a.git@abc",
        ),
        ({"url": "https://x.test/a.whl", "archive_info": {}}, "https://x.test/a.whl"),
        ({"url": "file:///nowhere/a.whl", "archive_info": {}}, ""),
    ],
)
def test_the_package_is_fetched_as_it_was_installed(tmp_path, monkeypatch, origin, address):
    (folder := tmp_path / "achievements_pipeline-1.2.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: achievements-pipeline\nVersion: 1.2\n")
    (folder / "direct_url.json").write_text(json.dumps(origin) if origin else "")
    monkeypatch.syspath_prepend(tmp_path)
    assert job.package_address() == address


def test_the_job_is_written_beside_the_settings_and_replaces_nothing(new):
    (repo := new.repo()).commit()
    new.config.unlink()
    new.run("init", repo, "--ci", "github")
    assert "build" in yaml.safe_load((new.folder / ".github/workflows/hall-of-fame.yml").read_text())["jobs"]
    assert "exists" in new.run("init", "--ci", "github", status=2).stderr

    file = new.file(".gitlab-ci.yml", "stages: [test]\nlint:\n  script: [make]")
    new.run("init", "--ci", "gitlab")
    assert {"lint", "hall-of-fame", "pages"} <= yaml.safe_load(file.read_text()).keys()
    assert "already" in new.run("init", "--ci", "gitlab", status=2).stderr
    file.unlink()
    new.run("init", "--ci", "gitlab")
    assert yaml.safe_load(file.read_text())[".hall-of-fame"]["stage"] == "deploy"

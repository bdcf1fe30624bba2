import os

import pytest

from achievements_pipeline.errors import UsageError
from achievements_pipeline.settings import inherited_variables, load_settings


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Write a settings file, in another folder than the current one."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "etc").mkdir()

    def write(content):
        path = tmp_path / "etc" / "achievements.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_paths_are_relative_to_the_file(written):
    path = written('repositories = ["a", "git@x.test:b.git"]\nposts = "posts.csv"\n')
    settings = load_settings(path)
    assert settings.repositories == (str(path.parent / "a"), "git@x.test:b.git")
    assert (settings.posts, settings.database) == (
        path.parent / "posts.csv",
        f"sqlite:///{path.parent}/.achievements/achievements.db",
    )


def test_variables_win_and_reach_a_child_in_another_folder(written, tmp_path, monkeypatch):
    path = written('batch_size = 5\nbots = ["a"]\ncommunity_name = "Lantern"\n')
    os.environ.update(
        ACHIEVEMENTS_BATCH_SIZE="7",
        ACHIEVEMENTS_BOTS="b, c",
        ACHIEVEMENTS_REPOSITORIES="d",
        ACHIEVEMENTS_DATABASE_URL="sqlite:///my.db",
    )
    settings = load_settings(path)
    assert (settings.batch_size, settings.bots, settings.database) == (
        7,
        ("b", "c"),
        f"sqlite:///{tmp_path}/my.db",
    )
    os.environ.update(inherited_variables(path))
    monkeypatch.chdir(tmp_path.parent)
    assert load_settings() == settings


@pytest.mark.parametrize(
    "content",
    [
        '\ufeffbots = ["Zoë"]\r\n\r\nbatch_size = 5\r\n',
        '# Ours\nBots = "Zoë"\nBatch-Size = "5"\nposts = ""\n',
    ],
)
def test_a_saved_form_gives_the_clean_result(written, content):
    assert load_settings(written(content)) == load_settings(written('bots = ["Zoë"]\nbatch_size = 5\n'))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            'bots = []\nrepositorys = ["a"]\n',
            r"line 2: there is no setting repositorys \(did you mean repositories",
        ),
        ("bots = []\nbatch_size = 0\n", "line 2: batch_size is wrong"),
        ("release_tags = '('\n", "line 1: release_tags is wrong"),
        ('\nhome = "C:\\Users"\n', "not valid TOML: .* line 2"),
        ('\nbots = ["Zoë"]\n'.encode("cp1252"), "line 2: the text is not UTF-8"),
        ('bots = ["a"]\n'.encode("utf-16"), "line 1: the text is not UTF-8"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="huge"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(written, content, cause):
    with pytest.raises(UsageError, match=f"achievements.toml.* {cause}"):
        load_settings(written(content))


def test_a_bad_variable_is_named(written, monkeypatch):
    monkeypatch.setenv("ACHIEVEMENTS_SMTP_PORT", "many")
    with pytest.raises(UsageError, match="ACHIEVEMENTS_SMTP_PORT is wrong"):
        load_settings(written(""))

"""Settings: `achievements.toml`, overridden by `ACHIEVEMENTS_*` variables. Nothing else reads either."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, ValidationError
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from achievements_pipeline.decoding import is_encoding
from achievements_pipeline.errors import UsageError
from achievements_pipeline.text import did_you_mean

PREFIX = "ACHIEVEMENTS_"
DEFAULT_FILE = Path("achievements.toml")
MAX_FILE_BYTES = 1_000_000
FILE_SETTINGS = ("reviews", "posts")
"""Those that name a CSV file for a release to read."""
_PATHS = ("home", *FILE_SETTINGS, "mailmap", "decisions", "report_dir", "logo")
_BESIDE_THE_FILE = ("home", "decisions")
_NAMING_INPUT = ("file", "sql", "archives", "forges")
_SQLITE = "sqlite:///"
# Any name that ends in 1.2, 1.2.3 or 1.2.3+build, or in 1_2 or 1_2_3 unless it is that of a trial or a date.
_RELEASE_TAGS = (
    r"[^.]*\d(\.\d+)+"
    r"|(?!(?i:.*(?<![a-z])(rc|alpha|beta|pre|before|after|test)(?![a-z])))([^.]*[^._\d]_?)?\d{1,3}(_\d+)+"
    r"|[^.]*\d(\.\d+)+\+[\w.-]+"
)
_MOST_LEVELS = 10


def _as_list(value: Any) -> Any:
    """Take a JSON list or comma-separated words where a list is due, as a variable must give it."""
    if not isinstance(value, str):
        return value
    if value.startswith('["') or value == "[]":
        return json.loads(value)
    return [item.strip() for item in value.split(",") if item.strip()]


def _as_addresses(value: Any) -> Any:
    """An address may hold commas, so only one before a scheme parts two."""
    is_plain = isinstance(value, str) and not value.startswith("[")
    return re.split(r"[\s,]+(?=\w+://)", value.strip()) if is_plain else _as_list(value)


def _lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _known_encoding(name: str) -> str:
    if name and not is_encoding(name):
        raise PydanticCustomError("encoding", 'name an encoding, such as "windows-1250" or "shift_jis"')
    return name


Words = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_as_list)]
AnyCase = BeforeValidator(_lowered)
DateOrder = Literal["day-first", "month-first"]


class Settings(BaseSettings):
    """Every setting. `docs/settings.md` explains each; `load_settings` fills them in."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    home: Path = Path(".achievements")
    database_url: str = Field("", repr=False)

    repositories: Words = Field((), repr=False)
    reviews: Path | None = None
    posts: Path | None = None
    date_order: Annotated[DateOrder | None, AnyCase] = None
    encoding: Annotated[str, AfterValidator(_known_encoding)] = ""
    release_tags: re.Pattern[str] = re.compile(_RELEASE_TAGS)
    packages: dict[str, Words] = {}
    branches: Words = ()
    count_copies: bool = False
    skip_commits_of: Words = ()
    fetch_timeout_seconds: int = Field(1800, gt=0)
    rate_limit_wait_seconds: int = Field(300, ge=0)

    mailmap: Path | None = None
    bots: Words = ()
    join_by_name: bool = True
    hidden: Words = Field((), repr=False)
    decisions: Path = Path("decisions.toml")

    achievements: dict[str, Any] = Field({}, repr=False)
    """The declarations as they were written. `rules.building` checks them."""
    roles: dict[str, Any] = Field({}, repr=False)
    only_declared: bool = False
    skip_sources: Words = ()
    sql_timeout_seconds: int = Field(20, gt=0, le=86_400)
    batch_size: int = Field(50_000, gt=0)

    report_dir: Path | None = None
    report_url: str = ""
    commit_url: str = Field("", repr=False)
    contribute_url: str = ""
    link_profiles: bool = True
    publish_shallow: bool = False
    community_name: str = "Our community"
    logo: Path | None = None
    accent: str = ""
    home_url: str = ""
    contact: str = ""
    signing_key: str = Field("", repr=False)

    schedule: str = "0 4 * * 1"
    release_jobs: Words = ()
    sensor_interval_seconds: int = Field(15, gt=0)
    dagster_storage_url: str = Field("", repr=False)
    executor: Annotated[Literal["in_process", "celery"], AnyCase] = "in_process"
    celery_broker_url: str = Field("redis://127.0.0.1:6379/0", repr=False)

    alerts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_as_addresses)] = Field((), repr=False)

    smtp_host: str = Field("", repr=False)
    smtp_port: int = Field(25, gt=0, lt=65536)
    smtp_security: Annotated[Literal["none", "starttls", "tls"], AnyCase] = "none"
    smtp_user: str = ""
    smtp_password: str = Field("", repr=False)
    mail_from: str = "achievements@localhost"

    _declared_in: Path | None = PrivateAttr(None)

    def __hash__(self) -> int:
        return hash(tuple(value for name, value in self if not isinstance(value, dict)))

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        """Take only the given values: `load_settings` reads the variables, to anchor their paths."""
        return (sources["init_settings"],)

    @property
    def database(self) -> str:
        """The database's URL: the given one, or a SQLite file in the home folder."""
        return self.database_url or f"{_SQLITE}{self.home / 'achievements.db'}"

    @property
    def names_input(self) -> bool:
        """Whether there is a repository, a file, a place or a select for a release to read."""
        tables = (table for table in self.achievements.values() if isinstance(table, dict))
        declares_input = any(key.lower() in _NAMING_INPUT for table in tables for key in table)
        return declares_input or any(getattr(self, name) for name in ("repositories", *FILE_SETTINGS))

    @property
    def declared_in(self) -> Path | None:
        """The file that declares the achievements, to which their paths are relative."""
        return self._declared_in

    @property
    def dagster_home(self) -> Path:
        """The folder of the Dagster instance."""
        return Path(os.environ.get("DAGSTER_HOME") or self.home / "dagster").absolute()


class ForgeVariables(BaseSettings):
    """The forges' own variables. They are no settings, so that no file and no record of a run holds them."""

    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True, frozen=True)

    github_token: str = Field("", repr=False)
    github_server_url: str = "https://github.com"
    gitea_token: str = Field("", repr=False)
    gitea_server_url: str = ""
    gitlab_token: str = Field("", repr=False)
    gitlab_server_url: str = ""


def is_remote(location: str) -> bool:
    """Tell a repository's URL, `host:path` included, from a local path."""
    return bool(re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*://|[^/\\]{2,}:", location))


def anchored_repository(location: str, folder: Path) -> str:
    """Make a repository's path absolute, and leave a URL as it is."""
    return location if is_remote(location) else anchored(location, folder)


def _expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown ~name


def anchored(path: str, folder: Path) -> str:
    """Make a path absolute."""
    return str((folder / _expanded(path)).resolve())


def _with_absolute_paths(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    values = dict(values)
    for name in _PATHS:
        if isinstance(values.get(name), str):
            values[name] = anchored(values[name], folder)
    if isinstance(repositories := _as_list(values.get("repositories")), list):
        values["repositories"] = [
            anchored_repository(item, folder) if isinstance(item, str) else item for item in repositories
        ]
    if isinstance(url := values.get("database_url"), str) and url.startswith(_SQLITE):
        path, mark, parameters = url.removeprefix(_SQLITE).partition("?")
        values["database_url"] = _SQLITE + anchored(path, folder) + mark + parameters
    return values


def _require_shallow(value: Any, level: int = 0) -> None:
    if level > _MOST_LEVELS:
        raise RecursionError
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _require_shallow(inner, level + 1)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"{path} is over 1 MB, too large for a settings file; check its path.")
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _require_shallow(values)
    except RecursionError:
        raise UsageError(
            f"{path} has lists or tables that are nested over {_MOST_LEVELS} deep, which no setting needs."
        ) from None
    except OSError as error:
        raise UsageError(
            f"Cannot read the settings file {path} ({error.strerror}); check its path."
        ) from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise UsageError(f"{path}, line {line}: the text is not UTF-8; save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(
            f"{path} is not valid TOML: {error}; put text in straight quotes, and "
            "anything with a backslash in 'single' ones."
        ) from None
    return tidy_keys(values)


def tidy_keys(values: dict[str, Any]) -> dict[str, Any]:
    """Spell a file's keys as the settings do, and drop those that are empty."""
    tidied: dict[str, Any] = {}
    for typed, value in values.items():
        name = typed.lower().replace("-", "_")
        if isinstance(value, dict) and isinstance(tidied.get(name), dict):
            tidied[name] |= value  # [Achievements.a] beside [achievements.b]
        elif value != "":
            tidied[name] = value
    return tidied


def _explained(error: ValidationError, file: Path | None, variables: dict[str, Any]) -> UsageError:
    problem = error.errors()[0]
    name = str(problem["loc"][0])
    if name in variables or file is None:
        return UsageError(f"{PREFIX}{name.upper()} is wrong: {problem['msg']}.")
    lines = file.read_text(encoding="utf-8-sig").lower().replace("-", "_").splitlines()
    number = next((n for n, line in enumerate(lines, 1) if re.match(rf"\W*{re.escape(name)}\b", line)), 1)
    if problem["type"] == "extra_forbidden":
        cure = did_you_mean(name, Settings.model_fields) or "; docs/settings.md lists them"
        return UsageError(f"{file}, line {number}: there is no setting {name}{cure}.")
    if name == "achievements":
        return UsageError(
            f"{file}, line {number}: give each achievement a table, as in [achievements.tests]."
        )
    return UsageError(f"{file}, line {number}: {name} is wrong: {problem['msg']}.")


def settings_file(named: str | Path | None = None) -> Path | None:
    """Find the settings file: the named one, `ACHIEVEMENTS_CONFIG`, or the current folder's."""
    chosen = named or os.environ.get(f"{PREFIX}CONFIG") or (DEFAULT_FILE if DEFAULT_FILE.exists() else None)
    return _expanded(chosen).absolute() if chosen else None


def load_settings(file: str | Path | None = None, *, use_variables: bool = True) -> Settings:
    """Read the settings. A path is relative to the file that gives it, or to the current folder."""
    file = settings_file(file)
    return settings_from(_read_file(file) if file else {}, file, use_variables=use_variables)


def settings_from(values: dict[str, Any], file: Path | None, *, use_variables: bool = True) -> Settings:
    """Return the settings that a file with these values gives, whether or not it is written yet."""
    folder = file.parent if file else Path.cwd()
    beside = {name: str(Settings.model_fields[name].default) for name in _BESIDE_THE_FILE}
    written = _with_absolute_paths(beside | values, folder)
    variables = EnvSettingsSource(Settings)() if use_variables else {}
    try:
        if "hidden" in variables and isinstance(in_file := _as_list(written.get("hidden")), list):
            variables["hidden"] = [
                *in_file,
                *_as_list(variables["hidden"]),
            ]  # to replace them would show them
        settings = Settings(**written | _with_absolute_paths(variables, Path.cwd()))
    except ValidationError as error:
        raise _explained(error, file, variables) from None
    except json.JSONDecodeError as error:
        raise UsageError(f"A setting's list is not valid JSON: {error}.") from None
    if settings.achievements and "achievements" not in variables:
        settings._declared_in = file
    return settings


def inherited_variables(file: Path | None) -> dict[str, str]:
    """Return the variables that give a child process the same settings from any folder."""
    values = _with_absolute_paths(EnvSettingsSource(Settings)(), Path.cwd())
    settings = load_settings(file)
    values |= {name: str(getattr(settings, name)) for name in _BESIDE_THE_FILE}
    if found := settings_file(file):
        values["config"] = str(found)
    return {PREFIX + name.upper(): v if isinstance(v, str) else json.dumps(v) for name, v in values.items()}

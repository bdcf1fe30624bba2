import gc
import os
import shutil
from contextlib import closing
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from achievements_pipeline.orchestration.instance import borrowed_instance
from achievements_pipeline.store.session import open_database
from tests.faults import SOAK
from tests.support.community import Community
from tests.support.servers import Postgres, postgres_binaries, require
from tests.support.site import create_site

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

gc.set_threshold(200_000, 20, 20)  # as the command has it: with Dagster imported, a collection is slow


@pytest.fixture(autouse=True, scope="session")
def clean_environment():
    """Keep the developer's own settings, Dagster instance and git configuration out of the tests."""
    kept = {
        name: v
        for name, v in os.environ.items()
        if not name.startswith(("ACHIEVEMENTS_", "DAGSTER_", "PG", "GITHUB_", "GITEA_"))
    }
    quiet = {"DAGSTER_DISABLE_TELEMETRY": "1", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    with mock.patch.dict(os.environ, kept | quiet, clear=True):
        yield


@pytest.fixture(autouse=True)
def restored_environment():
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture(scope="session")
def postgres():
    require(postgres_binaries(), "The PostgreSQL server")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_template(postgres):
    url = postgres.create_database()
    with open_database(url):
        return url.rpartition("/")[2]


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A SQLite database and a Dagster instance that are set up and unused. A copy is far quicker to make."""
    community = Community(folder := tmp_path_factory.mktemp("prepared"), f"sqlite:///{folder}/test.db")
    with open_database(community.url), borrowed_instance(community.settings):
        return folder


@pytest.fixture
def home(prepared, tmp_path):
    """The test's folder, with a Dagster instance in it."""
    shutil.copytree(prepared / ".achievements", tmp_path / ".achievements")
    return tmp_path


@pytest.fixture
def empty_postgres_url(postgres):
    with postgres.temporary_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_url(request, tmp_path):
    """The URL of a database that has no tables."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("empty_postgres_url")


@pytest.fixture(params=["sqlite", "postgresql"])
def community(request):
    """A standalone community, on each of the two databases."""
    return request.getfixturevalue("small" if request.param == "sqlite" else "served")


@pytest.fixture(params=["built-in", "declared"])
def either_programme(request):
    """Run a test under the built-in rules, and again under declared ones that mean the same."""
    if request.param == "declared":
        [name] = {"community", "small"}.intersection(request.fixturenames)
        request.getfixturevalue(name).declare_the_built_in_rules()


@pytest.fixture
def new(tmp_path):
    """A community that has only its settings: no database, and no Dagster instance."""
    with closing(Community(tmp_path, f"sqlite:///{tmp_path}/test.db")) as made:
        yield made


@pytest.fixture
def small(prepared, home):
    """A standalone community on SQLite alone, for tests in which the database plays no part of its own."""
    with closing(Community(home, f"sqlite:///{shutil.copy(prepared / 'test.db', home)}")) as made:
        yield made


@pytest.fixture
def served(postgres, migrated_template, home):
    """A standalone community on PostgreSQL alone."""
    with postgres.temporary_database(migrated_template) as url, closing(Community(home, url)) as made:
        yield made


@pytest.fixture
def site(empty_postgres_url, home):
    """A site-shaped database that we have not touched. Reading `site.db` creates our tables there."""
    create_site(empty_postgres_url)
    with closing(Community(home, empty_postgres_url)) as made:
        yield made


# These run whole jobs, or a release for each of many cases. Each package keeps its quicker tests.
_SLOW_IN = {
    "": "compatibility/ examples/ faults/ orchestration/ test_alerts test_api",
    "cli/": "test_errors test_members",
    "decisions/": "test_any_sequence test_file test_ladders test_mail test_members test_undo test_who_is_who",
    "engine/": "test_declarations test_edits",
    "pages/": "test_awards test_credentials test_gate test_history test_leaks test_privacy",
    "people/": "test_people test_read_in_slices",
    "queries/": "test_releases test_status",
    "readers/": "forges/ test_all_contributors test_copies test_files test_libraries test_untrusted",
    "readers/lists/": "test_archives test_hosts",
    "readers/properties/": "test_gitmodules",
    "starter/": "test_init",
    "store/": "test_changes test_memory",
}
_SLOW = tuple(f"tests/{folder}{name}" for folder, names in _SLOW_IN.items() for name in names.split())
# These are long, and shorter tests run the same statements on PostgreSQL.
_ON_POSTGRESQL_IN_A_SOAK = (
    "tests/engine/test_edits.py::test_old_and_new",
    "tests/engine/test_edits.py::test_a_corrected",
    "tests/faults/test_changing_identities",
    "tests/faults/test_read_in_steps",
    "tests/store/test_memory",
)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "postgresql" in item.name and item.nodeid.startswith(_ON_POSTGRESQL_IN_A_SOAK):
            item.add_marker("soak")
    items[:] = [item for item in items if SOAK or not item.get_closest_marker("soak")]
    for item in items:
        needs_a_server = "postgres" in item.fixturenames or "postgresql" in item.name
        is_a_repeat = (
            "either_programme" in item.fixturenames and item.callspec.params["either_programme"] == "declared"
        )
        if (
            needs_a_server
            or is_a_repeat
            or item.get_closest_marker("processes")
            or item.nodeid.startswith(_SLOW)
        ):
            item.add_marker("slow")

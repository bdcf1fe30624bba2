import os
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from achievements_pipeline.store.opening import open_database
from tests.support.community import Community
from tests.support.servers import Postgres, postgres_binaries, require
from tests.support.site import create_site

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def clean_environment():
    """Keep the developer's own settings, Dagster instance and git configuration out of the tests."""
    kept = {
        name: v for name, v in os.environ.items() if not name.startswith(("ACHIEVEMENTS_", "DAGSTER_", "PG"))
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


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_url(request, tmp_path):
    """The URL of a database that has no tables."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres").create_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def community(request, tmp_path):
    """A standalone community, on each of the two databases."""
    url = f"sqlite:///{tmp_path}/test.db"
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").create_database(
            request.getfixturevalue("migrated_template")
        )
    made = Community(tmp_path, url)
    yield made
    made.close()


@pytest.fixture
def small(tmp_path):
    """A standalone community on SQLite alone, for tests in which the database plays no part of its own."""
    made = Community(tmp_path, f"sqlite:///{tmp_path}/test.db")
    yield made
    made.close()


@pytest.fixture
def served(postgres, migrated_template, tmp_path):
    """A standalone community on PostgreSQL alone."""
    made = Community(tmp_path, postgres.create_database(migrated_template))
    yield made
    made.close()


@pytest.fixture
def site(postgres, tmp_path):
    """A site-shaped database that we have not touched. Reading `site.db` creates our tables there."""
    made = Community(tmp_path, postgres.create_database())
    create_site(made.url)
    yield made
    made.close()

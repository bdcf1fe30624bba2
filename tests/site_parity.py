"""Compares our results on the site's real rows with its own engine's: `python -m tests.site_parity FOLDER`.

The folder holds the site's loader, `fingerprint.sql` and `expected.csv`. It is not part of this project, so
`.ci/run` runs this where the folder exists, and the test suite does not.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.community import COMMAND
from tests.support.servers import Postgres

PUBLISHER_GRANTS = """
    SELECT count(*) FROM badges_userachievement g JOIN badges_achievement a ON a.id = g.achievement_id
    WHERE a.slug = 'publisher'
"""


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def check(server, url, folder, command):
    def schema():
        dump = output(server.binaries / "pg_dump", "--schema-only", "--exclude-table=pipeline_*", url)
        return [line for line in dump.splitlines() if not line.startswith("\\")]

    before = schema()
    with tempfile.TemporaryDirectory() as home:
        variables = {"PATH": os.environ["PATH"], "ACHIEVEMENTS_DATABASE_URL": url}
        print(output(*COMMAND, command, cwd=home, env=variables))
    found = output("psql", "-X", "--csv", url, "-f", folder / "fingerprint.sql")
    assert found == (folder / "expected.csv").read_text(), f"after {command}, the fingerprint differs"
    assert output("psql", "-XAt", url, "-c", PUBLISHER_GRANTS).strip() == "177"
    assert schema() == before, f"{command} changed Django's tables"
    print(f"After {command}: the site's grants and badges exactly, and Django's tables as they were.")


def main(folder):
    with Postgres() as server:
        loaded = server.create_database()
        subprocess.run([sys.executable, folder / "load", loaded], check=True)
        for command in ("backfill", "release"):
            check(server, server.create_database(loaded.rpartition("/")[2]), folder, command)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

"""One community under test: its folder, settings and database, driven by commands or by the engine."""

import itertools
import json
import os
import subprocess
import sys
import uuid
from contextlib import chdir
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
import tomlkit
from click.testing import CliRunner

from achievements_pipeline import pipeline
from achievements_pipeline.boost.catalogue import BOOST
from achievements_pipeline.cli.main import cli
from achievements_pipeline.decisions.grants.reconcile import ReconcileOptions, reconcile_source
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.declarations import follow_programme
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.pages.site import write_site
from achievements_pipeline.people.directory import Directory, load_members
from achievements_pipeline.queries.standings import load_standings
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import load_settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import Checkpoint, set_checkpoints
from achievements_pipeline.store.contributions import remove_contributions, stored_labels
from achievements_pipeline.store.session import open_database
from tests.support.repos import Repo
from tests.support.servers import wait_for

TESTER = Origin(actor="tester")
COMMAND = (sys.executable, "-m", "achievements_pipeline")
_TABLE_READ = {"libraries": t.libraries, "reviews": t.reviews, "posts": t.posts}
_SHAS = itertools.count()
"""They rise, so that later commits of the first day do not change which is the first."""


class Community:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self.config = folder / "achievements.toml"
        self.written = {}
        self._session = self._db = None
        folder.mkdir(parents=True, exist_ok=True)
        self.configure(database_url=url)

    def configure(self, **settings):
        self.written |= settings
        self.config.write_text(tomlkit.dumps(self.written), encoding="utf-8")

    def declare(self, slug, kind=None, **keys):
        """Add or replace a declaration. A new achievement's ranks are 1, 2 and 3 by default."""
        table = ({"from": kind} if kind else {}) | ({} if BOOST.get(slug) else {"ranks": [1, 2, 3]}) | keys
        self.configure(achievements=self.written.get("achievements", {}) | {slug: table})

    def declare_the_built_in_rules(self):
        """Have commits and documentation come by the way that any community's own rules take."""
        self.declare("code-commits", "commits", subject=".")
        self.declare("documentation", "commits", paths=["doc/"])
        self.follow()

    @property
    def settings(self):
        return load_settings(self.config)

    @property
    def sources(self):
        return Registry.of(self.settings).sources

    @property
    def db(self):
        return self._open(BOOST)

    def _open(self, programme):
        """A new database starts with this programme."""
        if self._db is None:
            self._session = open_database(self.url, programme=programme)
            self._db = self._session.__enter__()
        return self._db

    def close(self):
        if self._db is not None:
            self._session.__exit__(None, None, None)
            self._db = None

    def repo(self, name="project"):
        return Repo(self.folder / "repos" / name)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    # Commands, as a user gives them.

    def run(self, *arguments, status=0):
        """Run a command in this process."""
        with chdir(self.folder):
            result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def spawn(self, *arguments, **options):
        """Start a command as a process that leads a group of its own."""
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "text": True,
            "env": os.environ,
        } | options
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)], cwd=self.folder, start_new_session=True, **options
        )

    # The same work without Dagster, for the many tests that are not about it.

    def read(self, *repos, reviews=None, posts=None):
        """Import repositories and files, and return the warnings."""
        inputs = Inputs(self.settings, list(map(str, repos)), {"reviews": reviews, "posts": posts})
        return pipeline.read_all(self.db, inputs, print)

    def follow(self):
        return follow_programme(self.db, programme_of(self.settings), TESTER)

    def sweep(self, *slugs, **options):
        """Write the grants, and return the log entries by source."""
        self.follow()
        settings = self.settings
        assert not pipeline.carry_out_decisions(self.db, settings, TESTER, print).warnings
        sources = Registry.of(settings).chosen(slugs)
        return {s.slug: pipeline.sweep(self.db, settings, s, TESTER, print, **options) for s in sources}

    def backfill(self, *slugs, **options):
        """Write the grants and award the badges. Return the number of grants, and the recalculation.

        Unless it is named, a source that has nothing to read is left out: those would take most of the time.
        """
        empty = {name for name, table in _TABLE_READ.items() if not self.db.count(table)}
        slugs = slugs or [s.slug for s in Registry.of(self.settings).chosen() if empty.isdisjoint(s.reads)]
        entries = [entry for entry in self.sweep(*slugs, **options).values() if entry]
        assert not any(entry.problem for entry in entries), entries
        return sum(entry.added for entry in entries), pipeline.award_badges(
            self.db, Registry.of(self.settings), TESTER
        )

    def release(self, *repos, **files):
        warnings = self.read(*repos, **files)
        self.backfill()
        return warnings

    def publish(self):
        """Do all that `achievements release` does with the settings."""
        settings = self.settings
        self._open(programme_of(settings))
        self.follow()
        self.read(*settings.repositories)
        assert not any(entry.problem for entry in self.sweep().values() if entry)
        pipeline.award_badges(self.db, Registry.of(settings), TESTER)
        self.db.hidden = settings.hidden
        write_site(self.db, settings.report_dir, settings)

    def reconcile(self, slug="code-commits", **options):
        self.follow()
        return reconcile_source(self.db, self.sources[slug], TESTER, ReconcileOptions(**options))

    # Evidence written straight into the upstream tables.

    def add_commits(self, name, count, *, first_on="2014-01-01", docs=False):
        """Give a member, made if need be, commits on consecutive days. Return their shas."""
        db = self.db
        blank = {"tips": "", "libraries_digest": "", "libraries_warnings": ""}
        db.execute(db.insert_rows(t.repositories, ("location", "name"), [("rows", "rows")], **blank))
        repository_id = db.scalar(sa.select(t.repositories.c.id).where(t.repositories.c.location == "rows"))
        signature = sa.select(t.signatures.c.id).where(t.signatures.c.raw_name == name)
        if db.scalar(signature) is None:
            email = f"{name.split()[0].lower()}@x.test"
            member = t.members.insert().values(
                display_name=name, email=email, is_active=True, hide_badges=False
            )
            forms = {f"{form}name": name for form in ("", "raw_", "mapped_")}
            forms |= {f"{form}email": email for form in ("", "raw_", "mapped_")}
            member_id = db.scalar(member.returning(t.members.c.id))
            row = {"user_id": member_id, "is_bot": False, "origin": "commit", "repository_id": repository_id}
            db.execute(t.signatures.insert().values(row | forms))
        first = datetime.fromisoformat(first_on).replace(tzinfo=UTC)
        rows = [(f"{next(_SHAS):08x}{uuid.uuid4().hex}", first + timedelta(days=n)) for n in range(count)]
        shared = {"signature_id": db.scalar(signature), "repository_id": repository_id, "subject_checksum": 0}
        shared |= {"is_merge": False, "is_coauthor": False, "docs_files_changed": int(docs)}
        shared |= {"kind": "commits", "title": "", "link": "", "labels": "\n"}
        db.execute(db.insert_rows(t.contributions, ("key", "done_at"), rows, **shared))
        self.judge_rows()
        return [sha for sha, _ in rows]

    def judge_rows(self):
        """Label the commits as the rules of `declare_the_built_in_rules` would."""
        row, rules = t.contributions.c, programme_of(self.settings).rules
        slugs = [slug for slug in ("code-commits", "documentation") if slug in rules]
        plain = stored_labels(slug for slug in slugs if slug != "documentation")
        labels = sa.case((row.docs_files_changed > 0, stored_labels(slugs)), else_=plain)
        if slugs:
            self.db.execute(t.contributions.update().where(row.kind == "commits").values(labels=labels))
            set_checkpoints(self.db, "rows", {slug: Checkpoint(rules[slug].digest) for slug in slugs})

    def drop_commits(self, shas):
        """Delete commits, and return a function that puts them back."""
        which, columns = self.db.among(t.contributions.c.key, shas), t.contributions.c[1:]
        rows = [tuple(row) for row in self.db.execute(sa.select(*columns).where(which))]
        remove_contributions(self.db, which)
        return lambda: self.db.execute(self.db.insert_rows(t.contributions, columns.keys(), rows))

    # What the database holds.

    def member(self, typed):
        return Directory(self.db).find(typed)

    def achievement(self, slug="code-commits"):
        return load_catalogue(self.db).achievement(slug)

    def names(self):
        return sorted(member.name for member in load_members(self.db).values())

    def counts(self, slug="code-commits"):
        """Valid grants by member's name."""
        members = load_members(self.db)
        return {
            members[s.member_id].name: s.count
            for s in load_standings(self.db, self.achievement(slug))
            if s.count
        }

    def ranks(self, member, slug="code-commits"):
        [standing] = load_standings(self.db, self.achievement(slug), [self.member(member).id])
        return [tier.rank for tier in standing.held]

    def published(self, folder="pages"):
        """The text of every page, card and export."""
        files = (
            path
            for path in (self.folder / folder).rglob("*")
            if path.suffix in (".html", ".svg", ".json", ".js", ".atom")
        )
        return "".join(path.read_text(encoding="utf-8") for path in files)

    def wait_until_someone_waits(self):
        """Return once a session waits for one of our locks, on PostgreSQL."""
        waiting = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
        )
        wait_for(lambda: self.db.scalar(sa.text(waiting)), "a session that waits")

    def rows(self, table):
        return self.db.execute(sa.select(table).order_by(*table.primary_key)).all()

    def dump(self):
        """Every row of every table that exists."""
        present = self.db.column_names()
        columns = {name: [sa.column(column) for column in sorted(present[name])] for name in present}
        rows = {
            name: self.db.execute(sa.select(*columns[name]).select_from(sa.table(name))) for name in present
        }
        return {name: sorted(map(repr, found)) for name, found in rows.items()}

"""The Boost website as the host. It reads the inputs itself, and its admin owns people and the catalogue."""

from collections.abc import Mapping
from typing import cast

import sqlalchemy as sa

from achievements_pipeline.boost.stand_ins import Columns, stand_ins
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.rules.declared.parser import mistake
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.host import Host, Statement
from achievements_pipeline.text import counted, did_you_mean, first_few
from achievements_pipeline.titles import subject_of


def recognise(db: Database, found: Columns) -> Host | None:
    """Take a database that is not ours for the site's if it has any table of badges."""
    if not any(name.startswith("badges_") for name in found):
        return None
    _require_site_columns(db, found)
    return Site(found)


def _require_site_columns(db: Database, found: Columns) -> None:
    missing = []
    for table in t.metadata.sorted_tables:
        if table.name.startswith("pipeline_"):
            continue
        if table.name not in found:
            missing.append(f"the table {table.name}")
            continue
        needed = [column.name for column in table.c if not column.info.get("standalone")]
        missing += [f"the column {table.name}.{name}" for name in needed if name not in found[table.name]]
    if missing:
        raise PipelineError(
            f"The database {db.name} looks like the site's but lacks {first_few(missing)}; "
            "run the site's migrations, or use an empty database."
        )


class Site(Host):
    """The site's database."""

    reads_inputs = manages_people = manages_catalogue = False

    def __init__(self, columns: Columns) -> None:
        self.columns = columns

    def prepare(self, statement: Statement) -> Statement:
        if isinstance(statement, sa.Select | sa.CompoundSelect):
            return cast(Statement, statement.add_cte(*stand_ins(statement, self.columns)))
        return statement

    def require_fit(self, db: Database, programme: Programme) -> None:
        slugs = db.execute(sa.select(t.achievements.c.slug)).scalars() if programme.declared else ()
        known = set(map(normal_slug, slugs))
        for slug, declaration in programme.declared.items():
            if not declaration.rule or declaration.rule.kind != "sql":
                wrong = (
                    'the site\'s admin owns the catalogue, so only from = "sql" is accepted here; take it out'
                )
            elif slug not in known:
                wrong = (
                    f"the site has no such achievement{did_you_mean(slug, known)}; add it in the site's admin"
                )
            else:
                continue
            raise mistake(programme.file, slug, wrong)

    def ignored(self, programme: Programme) -> list[str]:
        return [
            f"{slug}: the site's admin owns the catalogue, so nothing comes of {' or '.join(keys)} here."
            for slug, declaration in programme.declared.items()
            if (keys := sorted(declaration.given & {"title", "description", "ranks"}))
        ]

    def account_of(self, db: Database, actor: str) -> int | None:
        same_address = sa.select(t.members.c.id).where(sa.func.lower(t.members.c.email) == actor.lower())
        return db.scalar(same_address) if "@" in actor else None

    def homes(self, db: Database) -> Mapping[int, tuple[str, str]]:
        address = sa.column("github_url") if "github_url" in self.columns[t.libraries.name] else sa.null()
        rows = db.execute(sa.select(*t.libraries.c["id", "name"], address))
        return {n: (name, url or "") for n, name, url in rows}

    def title(self, stored: str) -> str:
        return subject_of(stored)

    def gaps(self, db: Database, *, with_totals: bool) -> list[str]:
        of_releases = (
            "The website's database has no history to walk, so a commit belongs to the first release that "
            "the website files it under."
            if "library_version_id" in self.columns[t.commits.name]
            else "The website's database does not say which release holds a commit, so all are unreleased."
        )
        signed = t.signatures.c
        is_author = sa.exists().where(t.commits.c.author_id == signed.id)
        unlinked = db.count(t.signatures, signed.user_id.is_(None), ~signed.is_bot, is_author)
        authors = counted(unlinked, "commit author") if with_totals else "some commit authors"
        strangers = f", and no account for {authors}" if unlinked else ""
        return [of_releases, f"It has no co-authors{strangers}, so their work is left out."]

    def title_gaps(self, db: Database) -> list[str]:
        def is_filled(table: sa.Table, name: str) -> bool:
            filled = sa.select(table.c.id).where(sa.column(name, sa.Text) != "").limit(1)
            return name in self.columns[table.name] and bool(db.scalar(filled))

        lacking = {"titles": (t.commits, "message"), "links": (t.libraries, "github_url")}
        words = " or ".join(word for word, column in lacking.items() if not is_filled(*column))
        return [f"The website's database has no {words} for commits."] if words else []

    def manual_grants_would(self, slug: str) -> str:
        return "stand for earlier posts" if slug == "publisher" else super().manual_grants_would(slug)

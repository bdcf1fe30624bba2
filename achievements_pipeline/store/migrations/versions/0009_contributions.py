"""Move, standalone, all commits and declared work into one table, and follow changes by one log."""

import sqlalchemy as sa
from alembic import context, op

revision = "0009"
down_revision = "0008"

_BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_CAPTION = """(
    SELECT p.{} FROM pipeline_caption p WHERE p.key = c.sha AND p.repository_id + 0 = c.repository_id
    AND coalesce(p.current_sha, '') = coalesce(c.current_sha, '') ORDER BY p.id + 0 LIMIT 1)"""
# A commit keeps its id, at which its grants point.
_COMMITS = f"""
    INSERT INTO pipeline_contribution (
        id, kind, signature_id, key, done_at, title, link, labels, repository_id, version_id, current_sha,
        is_coauthor, is_merge, docs_files_changed, subject_checksum, picked_from)
    SELECT c.id, 'commits', c.author_id, c.sha, c.committed_at, coalesce({_CAPTION.format("title")}, ''), '',
        coalesce((
            SELECT {{joined}}(w.achievement, :end) FROM pipeline_slugs w
            WHERE w.key = c.sha AND w.signature_id = c.author_id AND w.repository_id = c.repository_id
            AND w.kind = 'commits'), ''),
        c.repository_id, {_CAPTION.format("version_id")}, c.current_sha,
        c.is_coauthor, c.is_merge, c.docs_files_changed, c.subject_checksum, c.picked_from
    FROM libraries_commit c ORDER BY c.id
"""
_TRAILERS = """
    INSERT INTO pipeline_contribution (
        kind, signature_id, key, done_at, title, link, labels, repository_id, author_id, version_id,
        current_sha)
    SELECT 'trailers', w.signature_id, w.key, w.done_at, coalesce(p.title, ''), '', w.slugs, w.repository_id,
        w.author_id, p.version_id, p.current_sha
    FROM (
        SELECT repository_id, signature_id, key, min(done_at) AS done_at, min(author_id) AS author_id,
            {joined}(achievement, :end) AS slugs
        FROM pipeline_slugs WHERE kind = 'trailers' GROUP BY repository_id, signature_id, key
    ) w LEFT JOIN pipeline_caption p ON p.key = w.key AND p.repository_id + 0 = w.repository_id
    ORDER BY p.id, w.signature_id
"""
_SLUGS = """
    CREATE TEMPORARY TABLE pipeline_slugs AS
    SELECT key, signature_id, repository_id, kind, achievement, min(done_at) AS done_at,
        min(author_id) AS author_id
    FROM pipeline_work WHERE kind IN ('commits', 'trailers')
    GROUP BY key, signature_id, repository_id, kind, achievement
"""
_BETWEEN_LINE_ENDS = """
    UPDATE pipeline_contribution SET labels = CASE labels WHEN '' THEN :end ELSE :end || labels || :end END
"""
_OTHER_WORK = """
    INSERT INTO pipeline_contribution (
        kind, signature_id, key, done_at, title, link, labels, repository_id, location, author_id)
    SELECT kind, signature_id, key, done_at, title, link,
        CASE WHEN place IS NULL THEN :end || achievement || :end ELSE coalesce(labels, :end) END,
        repository_id, place, author_id
    FROM pipeline_work WHERE kind NOT IN ('commits', 'trailers') ORDER BY id
"""
_SIGN_OFFS = """
    INSERT INTO pipeline_clue (signature_id, kind, value, sha)
    SELECT DISTINCT author_id, 'signed', CAST(signed_off_as AS TEXT), coalesce(current_sha, sha)
    FROM libraries_commit WHERE signed_off_as IS NOT NULL
"""
_LAST_ID = """
    SELECT max(id) FROM (
        SELECT max(id) AS id FROM libraries_commit UNION SELECT max(commit_id) FROM pipeline_former_commit
    ) AS used
"""
_VIEW = """
    CREATE VIEW libraries_commit AS
    SELECT id, key AS sha, signature_id AS author_id, done_at AS committed_at, is_merge, docs_files_changed,
        repository_id, current_sha, is_coauthor, subject_checksum, picked_from
    FROM pipeline_contribution WHERE kind = 'commits'
"""
_INDEXES = (
    ("by", ["signature_id", "kind", "done_at"], None),
    ("in", ["repository_id", "version_id"], None),
    ("at", ["done_at"], "kind = 'commits'"),
    ("of", ["kind", "key"], "kind NOT IN ('commits', 'trailers')"),
    ("rewritten", ["current_sha"], "current_sha IS NOT NULL"),
    ("picked", ["picked_from"], "picked_from IS NOT NULL"),
)
_MOVED = ("libraries_commit", "pipeline_caption", "pipeline_work")
_CACHES = ("pipeline_tally", "pipeline_tallied", "pipeline_revision", "pipeline_memo", "pipeline_resolution")


def _create(name: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, sa.Column("id", _BIG_ID, primary_key=True), *items, sqlite_autoincrement=True)


def _references(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], deferrable=True, initially="DEFERRED")


def _create_tables() -> None:
    _create(
        "pipeline_contribution",
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("signature_id", _BIG_ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("done_at", sa.DateTime(timezone=True)),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("title", "link", "labels")),
        sa.Column("repository_id", _BIG_ID),
        sa.Column("location", sa.Text()),
        sa.Column("author_id", _BIG_ID),
        sa.Column("version_id", _BIG_ID),
        sa.Column("later_versions", sa.Text()),
        sa.Column("current_sha", sa.String(length=64)),
        sa.Column("is_coauthor", sa.Boolean()),
        sa.Column("is_merge", sa.Boolean()),
        sa.Column("docs_files_changed", sa.Integer()),
        sa.Column("subject_checksum", sa.BigInteger()),
        sa.Column("picked_from", sa.String(length=64)),
        _references("signature_id", "libraries_commitauthor"),
        _references("repository_id", "pipeline_repository"),
    )
    for name, columns, condition in _INDEXES:
        where = sa.text(condition) if condition else None
        op.create_index(
            f"pipeline_contribution_{name}",
            "pipeline_contribution",
            columns,
            sqlite_where=where,
            postgresql_where=where,
        )
    keyless = sa.text("dedup_info IS NULL")
    op.create_index(
        "pipeline_grant_keyless",
        "badges_userachievement",
        ["achievement_id", "dedup_info"],
        sqlite_where=keyless,
        postgresql_where=keyless,
    )
    _create(
        "pipeline_clue",
        sa.Column("signature_id", _BIG_ID, nullable=False),
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("sha", sa.String(length=64), nullable=False),
        _references("signature_id", "libraries_commitauthor"),
        sa.UniqueConstraint("signature_id", "kind", "value", "sha", name="pipeline_clue_once"),
    )
    _create(
        "pipeline_listed_person",
        sa.Column("repository_id", _BIG_ID, nullable=False),
        sa.Column("name", sa.BigInteger()),
        sa.Column("accounts", sa.Text(), nullable=False),
        sa.Column("has_namesake", sa.Boolean(), nullable=False),
        _references("repository_id", "pipeline_repository"),
    )
    for column in ("line", "folders"):
        op.add_column("versions_version", sa.Column(column, sa.Text()))
    _create("pipeline_change", sa.Column("signature_id", sa.BigInteger()), sa.Column("user_id", sa.Integer()))
    _create(
        "pipeline_cursor",
        sa.Column("step", sa.Text(), nullable=False, unique=True),
        sa.Column("reached", sa.Text(), nullable=False),
    )
    _create(
        "pipeline_signature_key",
        sa.Column("signature_id", sa.BigInteger(), nullable=False, index=True),
        sa.Column("checksum", sa.BigInteger(), nullable=False, index=True),
    )


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    db = op.get_bind()
    is_sqlite = db.dialect.name == "sqlite"

    def run(statement: str) -> None:
        text = statement.replace("{joined}", "group_concat" if is_sqlite else "string_agg")
        db.execute(sa.text(text.replace(":end", "char(10)" if is_sqlite else "chr(10)")))

    if is_sqlite:
        ours = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND sql LIKE '%pipeline_revision%'"
        for trigger in db.execute(sa.text(ours)).scalars().all():
            run(f'DROP TRIGGER "{trigger}"')
    _create_tables()
    run(_SLUGS)
    run("CREATE INDEX pipeline_slugs_key ON pipeline_slugs (key)")
    run(_COMMITS)
    if last := db.scalar(sa.text(_LAST_ID)):
        if is_sqlite:
            run("DELETE FROM sqlite_sequence WHERE name = 'pipeline_contribution'")
            run(f"INSERT INTO sqlite_sequence VALUES ('pipeline_contribution', {last})")
        else:
            run(f"SELECT setval(pg_get_serial_sequence('pipeline_contribution', 'id'), {last})")
    for statement in (_TRAILERS, _BETWEEN_LINE_ENDS, _OTHER_WORK, _SIGN_OFFS):
        run(statement)
    if not is_sqlite:  # a table cannot be dropped while the check of a key is still to come
        run("SET CONSTRAINTS ALL IMMEDIATE")
    for table in ("pipeline_slugs", *_MOVED, *_CACHES):
        op.drop_table(table)
    run(_VIEW)

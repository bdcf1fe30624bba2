"""Keeps our tables in one schema, although each role has a search path of its own.

By default that path starts with the schema of the role's own name, if there is one. Tables that one role
creates there are out of every other role's sight.
"""

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.migrations import VERSION_TABLE
from achievements_pipeline.text import printable

_SITES_TABLE = "badges_achievement"

_NAMED_PATH = "SELECT FROM pg_settings WHERE name = 'search_path' AND strpos(setting, '$user') = 0"
# Only the URL can ask for a community apart: a role may have been given its path for any other reason.
_URL_NAMES_PATH = f"EXISTS ({_NAMED_PATH} AND source = 'client')"
_PATH_IS_CHOSEN = f"EXISTS ({_NAMED_PATH} AND source IN ('client', 'user', 'database user'))"
# Beside the site's tables, a set of ours is this site's unless its schema has badge tables of its own.
_OUT_OF_SIGHT = f"""
    SELECT quote_ident(n.nspname), quote_ident(current_user)
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relname = :ours AND c.relpersistence <> 't' AND CASE
        WHEN to_regclass(:sites) IS NULL THEN NOT {_URL_NAMES_PATH}
        ELSE NOT EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = :sites) END
    ORDER BY 1
"""
_HOME_FIRST = f"""
    SELECT set_config('search_path', quote_ident(n.nspname) || ', ' || current_setting('search_path'), true)
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.oid = to_regclass(:ours) OR (
        to_regclass(:ours) IS NULL AND c.oid = to_regclass(:sites)
        AND has_schema_privilege(n.oid, 'CREATE') AND NOT {_PATH_IS_CHOSEN})
"""


def _about_our_tables(query: str) -> sa.TextClause:
    return sa.text(query).bindparams(ours=VERSION_TABLE, sites=_SITES_TABLE)


def refuse_a_second_set(db: Database) -> None:
    """Refuse a role that does not see our tables, although the database has them."""
    if found := db.execute(_about_our_tables(_OUT_OF_SIGHT)).first():
        schema, role = map(printable, found)
        raise PipelineError(
            f"The database {db.name} has our tables in the schema {schema}, where the role {role} does not "
            f"look; run `GRANT USAGE ON SCHEMA {schema} TO {role}; ALTER ROLE {role} SET search_path = "
            f"{schema}, public`, or for a separate community end the URL in "
            "?options=-csearch_path%3DITS_SCHEMA."
        )


def create_beside_the_others(db: Database) -> None:
    """Make this transaction create tables where ours are or, at first and if it may, where the site's are."""
    db.execute(_about_our_tables(_HOME_FIRST))

"""Running in place on a database that Django owns."""

import subprocess

import pytest
import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.support.community import Community
from tests.support.site import ADA, BO, CONTENT_TYPES, EXPECTED, LONG_AGO


def granted(site):
    found = {}
    for slug, *grant in site.db.execute(
        sa.select(t.achievements.c.slug, *t.grants.c["user_id", "dedup_info"]).join(t.grants)
    ):
        found.setdefault(slug, set()).add(tuple(grant))
    return found


def pg_dump(postgres, site, *options):
    dump = subprocess.check_output([postgres.binaries / "pg_dump", *options, site.url], text=True)
    return [line for line in dump.splitlines() if not line.startswith(("\\restrict", "\\unrestrict"))]


def as_role(postgres, site, grants):
    """Return the site as a new role sees it."""
    database = site.url.rpartition("/")[2]
    postgres.execute(
        f"CREATE ROLE {database} LOGIN; {grants.replace('achievements;', f'{database};')}", database
    )
    return Community(site.folder / "role", postgres.url(database, user=database))


def documented_grants(pytestconfig, number):
    return (pytestconfig.rootpath / "docs/site.md").read_text().split("```sql\n")[number].partition("```")[0]


@pytest.mark.parametrize("command", ["backfill", "release"])
def test_the_sites_rows_give_its_grants_and_djangos_tables_stay_as_they_were(site, postgres, command):
    def djangos():
        schema = pg_dump(postgres, site, "--schema-only", "--exclude-table=pipeline_*")
        return schema, pg_dump(
            postgres, site, "--data-only", "--exclude-table=pipeline_*", "--exclude-table=badges_*"
        )

    before = djangos()
    site.run(command)
    assert granted(site) == EXPECTED
    assert djangos() == before
    assert site.ranks("Ada Vale") == ["bronze", "silver"]


def test_our_rows_are_complete_by_the_sites_rules(site):
    site.backfill()
    for grant in site.rows(t.grants):
        assert (grant.source_type, grant.is_valid, grant.grant_notes, grant.invalidation_notes) == (
            "automatic",
            True,
            "",
            "",
        )
        table = CONTENT_TYPES[grant.source_content_type_id].replace(".", "_")
        assert site.db.count(sa.table(table), sa.column("id") == grant.source_object_id) == 1
    assert {(award.revocation_source, award.revocation_notes) for award in site.rows(t.awards)} == {("", "")}


def test_what_the_sites_engine_wrote_is_not_written_again(site):
    theirs = {"achievement_id": 33, "source_type": "automatic", "is_valid": True, "created_at": LONG_AGO}
    rows = sorted(EXPECTED["code-commits"])
    site.db.execute(
        site.db.insert_rows(
            t.grants, ("user_id", "dedup_info"), rows, grant_notes="", invalidation_notes="", **theirs
        )
    )
    assert site.backfill("code-commits")[0] == 0


def test_a_dry_run_foretells_the_backfill_and_writes_nothing(site, postgres):
    postgres.execute(
        "INSERT INTO badges_userachievement (created_at, is_valid, invalidation_notes, source_type,"
        f" grant_notes, achievement_id, user_id) VALUES (now(), true, '', 'manual', 'A post', 31, {ADA})",
        site.url.rpartition("/")[2],
    )
    before = pg_dump(postgres, site)
    result = site.run("backfill", "--dry-run")
    for command in (("log",), ("leaderboard",), ("explain", "ada@x.test"), ("tiers",), ("reconcile",)):
        site.run(*command)
    assert pg_dump(postgres, site) == before
    assert "publisher already has 1 manual grant" in result.stderr
    [total] = [line.split() for line in result.stdout.splitlines() if line.startswith("total")]
    added, awarded = site.backfill()
    assert total[1:3] == [str(added), str(len(awarded.changes))]


def test_a_setting_leaves_a_source_out_of_the_sweep(site):
    site.configure(skip_sources=["publisher"])
    site.run("backfill")
    assert granted(site).keys() == EXPECTED.keys() - {"publisher"}


def test_a_backfill_works_under_the_documented_role_which_cannot_delete(site, postgres, pytestconfig):
    limited = as_role(postgres, site, documented_grants(pytestconfig, 1))
    limited.run("release")
    assert granted(site) == EXPECTED
    for forbidden in (t.grants.delete(), t.awards.delete(), t.members.update().values(is_active=False)):
        with pytest.raises(sa.exc.DBAPIError, match="permission denied"):
            limited.db.execute(forbidden)
    limited.close()


def test_an_undo_under_the_moderators_role_deletes_no_badge_row(site, postgres, pytestconfig):
    def seen():
        return site.json("leaderboard"), site.json("explain", "Ada Vale")

    site.backfill("documentation")
    before = seen()
    site.run("backfill")
    awards = len(site.rows(t.awards))
    more = documented_grants(pytestconfig, 2).partition("\n")[2].replace("moderator;", "achievements;")
    ours = "GRANT ALL ON pipeline_pending, pipeline_run, pipeline_run_change, pipeline_badge_event,"
    ours += " pipeline_job, pipeline_step, pipeline_alembic_version TO achievements;"
    moderator = as_role(postgres, site, documented_grants(pytestconfig, 1) + more + ours)

    assert "would bring back" in moderator.run("undo", "last").stdout
    moderator.run("undo", "last", "--apply")

    assert seen() == before and len(site.rows(t.awards)) == awards
    assert {run.mode for run in site.rows(t.sync_runs)} == {"backfill", "reconcile"}
    site.backfill()
    assert granted(site) == EXPECTED and site.ranks("Ada Vale") == ["bronze", "silver"]


def test_support_can_look_under_the_documented_read_only_role(site, postgres, pytestconfig):
    site.backfill()
    reader = as_role(postgres, site, documented_grants(pytestconfig, 3).replace("support;", "achievements;"))
    assert "silver" in reader.run("explain", "Ada Vale").stdout
    assert "A. Vale: 1 commit, earns for no one" in reader.run("explain", "Ada Vale").stdout
    assert len(reader.json("log")) == len(EXPECTED)
    assert "Ada Vale" in reader.run("leaderboard").stdout
    assert (
        "permission denied" in reader.run("grant", "Ada Vale", "publisher", "--note", "No", status=1).stderr
    )


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("DROP TABLE news_entry", "the table news_entry"),
        (
            "ALTER TABLE libraries_commit DROP docs_files_changed",
            "the column libraries_commit.docs_files_changed",
        ),
    ],
)
def test_what_is_lacking_is_named_before_anything_is_written(site, postgres, change, named):
    postgres.execute(change, site.url.rpartition("/")[2])
    before = pg_dump(postgres, site)
    assert named in site.run("backfill", status=1).stderr
    assert pg_dump(postgres, site) == before


def test_repositories_and_members_are_the_sites_own_business(site, postgres):
    before = pg_dump(postgres, site)
    assert "leave out --repo" in site.run("release", "--repo", site.folder, status=2).stderr
    assert "the site's admin owns people" in site.run("members", "hide", "Ada Vale", status=1).stderr
    assert pg_dump(postgres, site) == before


def test_moderation_fills_the_sites_own_columns(site):
    site.backfill()
    site.run("grant", "Ada Vale", "mailing-list", "--note", "Helpful", "--by", "BO@x.test")
    site.run("invalidate", "Ada Vale", "code-commits", "merge", "--note", "Empty", "--by", "bo@x.test")
    site.run("revoke", "Ada Vale", "documentation", "--note", "Copied", "--by", "bo@x.test")
    site.run("tiers", "set", "code-commits", "silver=2", "--apply", "--by", "bo@x.test")
    for column in (
        t.grants.c.granted_by_id,
        t.grants.c.invalidated_by_id,
        t.awards.c.revoked_by_id,
        t.tiers.c.deactivated_by_id,
    ):
        assert site.db.count(column.table, column == BO) == 1
    assert site.ranks("Ada Vale") == ["bronze", "silver"]


def test_reconcile_and_explain_see_what_the_site_did(site):
    site.backfill()
    site.db.execute(t.commits.delete().where(t.commits.c.sha == "merge"))
    assert site.reconcile().removed == 1
    by_an_admin = {
        "revoked_at": now(),
        "revocation_source": "manual",
        "revocation_notes": "Copied",
        "revoked_by_id": BO,
    }
    site.db.execute(t.awards.update().where(t.awards.c.badge_id == 52).values(by_an_admin))
    told = site.run("explain", "Ada Vale").stdout
    assert "lost silver (needs 3) at a count of 2" in told
    assert "revoked bronze (needs 1), by Bo Lund: Copied" in told


def test_django_can_still_delete_a_user_whose_pairs_are_pending(site):
    site.sweep()
    with site.db.transaction():
        for table in (t.grants, t.library_authors, t.version_maintainers):
            site.db.execute(table.delete().where(table.c.user_id == BO))
        site.db.execute(t.signatures.update().where(t.signatures.c.user_id == BO).values(user_id=None))
        site.db.execute(t.members.delete().where(t.members.c.id == BO))
    site.backfill()
    assert (site.rows(t.pending_pairs), site.ranks("Ada Vale")) == ([], ["bronze", "silver"])

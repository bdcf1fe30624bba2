"""Running in place on a database that Django owns."""

import subprocess

import pytest
import sqlalchemy as sa

from achievements_pipeline.engine.badges.awards import NOT_REVOKED
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.support.community import Community
from tests.support.site import ADA, BO, CONTENT_TYPES, CY, EXPECTED, LONG_AGO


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
    reader.configure(roles={"voter": {"needs": {"code-commits": 1}, "holders": ["Ada Vale"]}})
    assert reader.json("roles")[0]["qualified"][0]["is_holder"] and reader.json("trends")["years"]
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
        assert site.db.count(column.table, column == BO) == 1 + (column is t.awards.c.revoked_by_id)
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


def the_site_replaces_a_tier_and_awards_it(site, badge_id, rank):
    tier = (t.tiers.c.badge_id == badge_id) & (t.tiers.c.rank == rank)
    site.db.execute(t.tiers.update().where(tier).values(is_active=False))
    new = t.tiers.insert().values(badge_id=badge_id, rank=rank, threshold=2, is_active=True)
    award = {"user_id": ADA, "badge_id": badge_id, "tier_id": site.db.scalar(new.returning(t.tiers.c.id))}
    site.db.execute(t.awards.insert().values(awarded_at=now(), **award, **NOT_REVOKED))
    return award["tier_id"]


@pytest.mark.parametrize("cure", [("recalculate",), ("tiers", "reset", "code-commits", "--apply")])
def test_a_revoked_rank_that_the_site_awards_again_is_reported_and_taken_away_for_good(site, cure):
    site.backfill()
    site.run("revoke", "Ada Vale", "code-commits", "silver", "--note", "Copied", "--by", "bo@x.test")
    tier_id = the_site_replaces_a_tier_and_awards_it(site, 53, "silver")

    assert "or revocations for 1 member" in site.run("backfill", "--automated").stderr
    assert site.ranks("Ada Vale") == ["bronze", "silver"]
    assert "awarded again (1 member in code-commits)" in site.run("status").stdout
    assert "but was awarded again" in site.run("explain", "Ada Vale").stdout

    site.run(*cure)

    assert site.ranks("Ada Vale") == ["bronze"] and site.json("status")["revoked_but_held"] == {}
    [row] = (each for each in site.rows(t.awards) if each.tier_id == tier_id)
    assert (row.revocation_source, row.revoked_by_id, row.revocation_notes) == ("manual", BO, "Copied")
    site.run("reinstate", "Ada Vale", "code-commits", "--note", "It was hers")
    site.run("recalculate")
    assert site.ranks("Ada Vale") == ["bronze", "silver"]


def test_a_rank_that_an_invalidation_costs_names_the_admin_until_it_returns(site):
    def revoked():
        return [(a.revocation_source, a.revoked_by_id) for a in site.rows(t.awards) if a.revoked_by_id]

    site.backfill()
    site.run("invalidate", "Ada Vale", "code-commits", "merge", "--note", "Empty", "--by", "bo@x.test")
    assert revoked() == [("cascade", BO)]
    site.run("revalidate", "Ada Vale", "code-commits", "merge", "--note", "Not empty")
    assert revoked() == []


WAGTAIL = f"""
    CREATE TABLE wagtailcore_page (
        id int, owner_id int, slug text, title text, live bool, first_published_at timestamptz, path text
    );
    INSERT INTO wagtailcore_page VALUES
        (1, {CY}, 'retitled', 'Retitled', true, '{LONG_AGO}'),
        (2, {CY}, 'published-2', 'published', true, '2021-01-01'),
        (3, {ADA}, 'new', 'New', true, '2021-01-01'),
        (4, {ADA}, 'draft', 'Draft', false, NULL),
        (5, NULL, 'orphan', 'Orphan', true, '2021-01-01'),
        (6, {ADA}, 'terms', 'No post', true, '2021-01-01'),
        (7, {CY}, 'waited', 'Waited', true, '2021-02-01');
    CREATE TABLE pages_postpage AS SELECT id AS page_ptr_id FROM wagtailcore_page WHERE id <> 6;
    DELETE FROM news_entry WHERE slug NOT IN ('published', 'scheduled');
    UPDATE news_entry SET slug = 'waited' WHERE slug = 'scheduled';
    UPDATE news_entry SET title = 'First title' WHERE slug = 'published';
"""


def test_a_post_earns_once_while_the_site_moves_it_to_wagtail(site, postgres, pytestconfig):
    database = site.url.rpartition("/")[2]
    postgres.execute(WAGTAIL, database)
    limited = as_role(postgres, site, documented_grants(pytestconfig, 1) + documented_grants(pytestconfig, 5))
    posts = {(CY, "published"), (CY, "page:2"), (ADA, "page:3"), (CY, "waited")}

    limited.run("backfill", "--source", "publisher")
    assert granted(site)["publisher"] == posts

    postgres.execute(
        "UPDATE wagtailcore_page SET slug = 'renamed' WHERE id = 3;"
        "DELETE FROM news_entry WHERE slug = 'waited'",
        database,
    )
    site.run("reconcile", "--source", "publisher", "--apply")
    assert granted(site)["publisher"] == posts
    assert (
        site.json("explain", "Ada Vale", "--achievement", "publisher")["evidence"][0]["date"] == "2021-01-01"
    )


def test_a_post_that_was_granted_by_hand_earns_no_second_grant(site):
    site.run("grant", "cy@x.test", "publisher", "--note", "For the post")
    site.run("grant", "cy@x.test", "publisher", "--note", "For a talk")
    site.db.execute(t.grants.update().values(created_at=LONG_AGO))
    site.backfill("publisher")
    assert granted(site)["publisher"] == {(CY, None)}

    site.db.execute(t.posts.update().where(t.posts.c.slug == "scheduled").values(publish_at=now()))
    site.backfill("publisher")
    site.run("grant", "cy@x.test", "publisher", "--note", "For another talk")
    assert granted(site)["publisher"] == {(CY, None), (CY, "scheduled")}
    assert site.reconcile("publisher").removed == 0

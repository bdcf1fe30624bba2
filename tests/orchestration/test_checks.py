"""What a run shows in the UI: checks that warn and never repair, metadata, and descriptions."""

import dagster as dg

from achievements_pipeline.orchestration import markdown
from achievements_pipeline.orchestration.assets import checks
from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.store import tables as t

SWEEP = ("backfill_achievements", "code_commits", "achievement_backfill")


def run(community, job, *assets):
    definition = build_definitions(community.settings).resolve_job_def(job)
    result = definition.execute_in_process(asset_selection=[dg.AssetKey(name) for name in assets] or None)
    assert result.success
    return result


def warnings(result):
    """The findings of the checks that did not pass, by check."""
    evaluations = result.get_asset_check_evaluations()
    assert {evaluation.severity for evaluation in evaluations} == {dg.AssetCheckSeverity.WARN}
    return {e.check_name: e.metadata["findings"].value for e in evaluations if not e.passed}


def test_a_healthy_sweep_passes_its_checks_and_gives_numbers_to_plot(small):
    small.add_commits("Ada Vale", 12)

    result = run(small, *SWEEP)

    assert warnings(result) == {}
    source, final = (
        {
            name: entry.value
            for name, entry in result.asset_materializations_for_node(asset)[0].metadata.items()
        }
        for asset in SWEEP[1:]
    )
    assert (source["grants_added"], source["members_changed"], final["ranks_awarded"]) == (12, 1, 2)
    assert isinstance(source["seconds"], float)
    assert r"| code\-commits | finished | 12 | 1 |" in final["sources"]


def test_stale_grants_are_reported_and_kept(small):
    shas = small.add_commits("Ada Vale", 3)
    small.backfill()
    small.drop_commits(shas[:2])

    found = warnings(run(small, *SWEEP))

    assert list(found) == [checks.NO_STALE_GRANTS]
    assert "2 of code-commits" in found[checks.NO_STALE_GRANTS]
    assert small.counts() == {"Ada Vale": 3}


def test_badges_that_disagree_with_counts_are_reported_and_left_alone(small):
    small.add_commits("Ada Vale", 1)
    small.add_commits("Bo Lund", 1)
    small.backfill()
    small.db.execute(
        t.grants.update().where(t.grants.c.user_id == small.member("Ada Vale").id).values(is_valid=False)
    )
    small.db.execute(t.awards.delete().where(t.awards.c.user_id == small.member("Bo Lund").id))

    found = warnings(run(small, *SWEEP))

    assert list(found) == [checks.BADGES_AGREE]
    assert "2 members in code-commits" in found[checks.BADGES_AGREE]
    assert (small.ranks("Ada Vale"), small.ranks("Bo Lund")) == (["bronze"], [])


def test_a_shrunken_upstream_is_reported_and_costs_no_grant(small):
    repo = small.repo()
    first, *_ = repo.commits(25)
    small.configure(repositories=[str(repo)])
    assert warnings(run(small, "update_commits")) == {}
    small.backfill()
    repo.git("reset", "--hard", first)

    found = warnings(run(small, "update_commits"))

    assert "from 25 rows to 1." in found[checks.NOT_SHRUNKEN]
    assert small.counts() == {"Ada Vale": 25}


def test_an_empty_upstream_is_reported_unless_it_is_optional(small):
    assert warnings(run(small, "refresh_release_data", "posts")) == {}
    assert warnings(run(small, "refresh_release_data", "authors")) == {
        checks.NOT_SHRUNKEN: "The upstream authors is empty."
    }


def test_everything_in_the_ui_is_described_and_a_job_lists_its_options(small):
    small.configure(report_dir="pages")
    definitions = build_definitions(small.settings)
    jobs = {job.name: definitions.resolve_job_def(job.name).description for job in definitions.jobs}
    assets = definitions.resolve_all_asset_specs()

    assert all(asset.description and asset.group_name != "default" for asset in assets)
    assert all(jobs.values())
    assert "`run_async`: Write the grants" in jobs["backfill_achievements"]
    assert "`repositories`" in jobs["release_tasks"]
    assert "`repositories`" not in jobs["backfill_achievements"]


def test_a_name_cannot_become_an_image_or_a_cell_in_a_table():
    table = markdown.table(["Member"], [["![a](b) | c"]])

    assert table.value.splitlines()[-1] == r"| \!\[a\]\(b\) \| c |"

from achievements_pipeline.store import tables as t


def test_a_revocation_is_told_even_after_the_rank_has_come_back(community):
    shas = community.add_commits("Ada Vale", 12)
    community.backfill()
    restore = community.drop_commits(shas[:1])
    assert "Without evidence, and counted until a reconcile: 1 grant" in community.run("explain", "1").stdout
    run_id = community.reconcile().run_id
    restore()
    told = community.run("explain", "1").stdout
    assert "Waiting for the next backfill: 1 piece of evidence" in told
    assert "Silver needs 12: 1 more to go" in told

    community.sweep()
    assert "Silver is met but not awarded yet; the next backfill" in community.run("explain", "1").stdout
    community.backfill()
    told = community.run("explain", "1").stdout
    assert f"lost silver (needs 12) at a count of 11, in run {run_id}, a reconcile" in told
    assert "regained silver (needs 12) at a count of 12" in told


def test_a_persons_decisions_are_told_with_who_and_why(community):
    shas = community.add_commits("Ada Vale", 13)
    community.backfill()
    community.run("invalidate", "1", "code-commits", shas[0], "--note", "Vendored code", "--by", "Sam")
    community.run("revoke", "1", "commits_master", "silver", "--note", "Under review", "--by", "Kim")
    told = community.run("explain", "1").stdout
    assert f"({shas[0]}), by Sam: Vendored code" in told
    assert "revoked silver (needs 12) at a count of 12, by Kim: Under review" in told
    assert "Gold needs 138: 126 more to go" in told


def test_one_achievement_lists_its_evidence_by_date(community):
    later, earlier = (
        community.add_commits("Ada Vale", 1, first_on=on) for on in ("2020-02-02", "2011-01-01")
    )
    community.backfill()
    evidence = community.json("explain", "1", "--achievement", "code-commits")["evidence"]
    assert [(line["date"], line["key"]) for line in evidence] == [
        ("2011-01-01", *earlier),
        ("2020-02-02", *later),
    ]


def test_an_inactive_or_hidden_member_is_told_so_and_left_off_the_leaderboard(community):
    for name in ("Ada Vale", "Bo Lund", "Cy Moss"):
        community.add_commits(name, 1)
    community.backfill()
    community.db.execute(t.members.update().where(t.members.c.id == 1).values(is_active=False))
    community.run("members", "hide", "Bo Lund")
    assert "inactive" in community.run("explain", "1").stdout
    assert "hidden" in community.run("explain", "2").stdout
    [board] = community.json("leaderboard", "--achievement", "code-commits")
    assert [leader["name"] for leader in board["leaders"]] == ["Cy Moss"]
    community.run("members", "hide", "Bo Lund", "--undo")
    assert "Bo Lund" in community.run("leaderboard").stdout


def test_a_lookalike_that_holds_some_work_is_named(small):
    repo = small.repo()
    repo.commit("Ada Vale <ada@x.test>")
    repo.commits(2, "A. Vale <vale@work.test>")
    repo.commit("Bo Lund <bo@x.test>")
    small.release(repo)
    [alike] = small.json("explain", "Ada Vale")["lookalikes"]
    assert (alike["identity"], alike["commits"]) == ("A. Vale <vale@work.test>", 2)


def test_namesakes_are_listed_with_their_ids(small):
    small.configure(join_by_name=False)
    repo = small.repo()
    repo.commit("Ada Vale <ada@x.test>")
    repo.commit("Ada Vale <other@x.test>")
    small.release(repo)
    assert "Ada Vale (member 1), Ada Vale (member 2)" in small.run("explain", "Ada Vale", status=2).stderr


def test_a_name_from_the_database_cannot_drive_the_terminal(small):
    small.add_commits("Ada Vale", 1)
    small.backfill()
    small.db.execute(t.members.update().values(display_name="Ada\x1b]0;owned\x07\u202e\x9b"))
    for command in (("leaderboard",), ("explain", "1"), ("explain", "1", "--json")):
        shown = small.run(*command).stdout
        assert "owned" in shown and not set(shown) & set("\x1b\x07\u202e\x9b")

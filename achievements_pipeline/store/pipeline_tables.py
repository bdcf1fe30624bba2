"""What the site's tables lack. No foreign key leads from here, so Django can still delete its rows."""

import sqlalchemy as sa

from achievements_pipeline.store.columns import STANDALONE, Moment, metadata, optional, required, table

# A pair whose grants changed and whose badges have not been looked at since.
pending_pairs = sa.Table(
    "pipeline_pending",
    metadata,
    required("achievement_id", sa.BigInteger, primary_key=True),
    required("user_id", sa.Integer, primary_key=True),
    required("run_id", sa.BigInteger),
    required("marked_at", Moment),
    required("left_to_sensor", sa.Boolean),
)

# Our half of a run's row. The other is the site's badges_achievementsyncrun.
run_details = sa.Table(
    "pipeline_run",
    metadata,
    required("run_id", sa.BigInteger, primary_key=True, autoincrement=False),
    required("started_by", sa.String(20)),
    required("actor", sa.Text),
    required("dagster_run_id", sa.String(64), index=True),
    required("scope", sa.Text),
    required("refusal", sa.Text),
    # The run that undid this one.
    optional("undone_by", sa.BigInteger),
)

# One execution of a Dagster job that writes. Its runs have its `dagster_run_id`.
jobs = table(
    "pipeline_job",
    required("dagster_run_id", sa.String(64), unique=True),
    required("name", sa.Text),
    required("trigger", sa.String(20)),
    required("started_by", sa.String(20)),
    required("actor", sa.Text),
    required("started_at", Moment),
    # The steps with which it is over.
    required("awaits", sa.Text),
    # As JSON, what had been read when it began.
    required("known", sa.Text),
)

steps = table(
    "pipeline_step",
    required("job_id", sa.BigInteger, index=True),
    required("name", sa.Text),
    # The id and the host of the process that runs the whole job, if one does.
    required("process", sa.Text),
    optional("finished_at", Moment),
    required("error", sa.Text),
    # A line each.
    required("warnings", sa.Text),
)

# What one batch of a run did to one member's grants.
run_changes = table(
    "pipeline_run_change",
    required("run_id", sa.BigInteger, index=True),
    required("user_id", sa.Integer),
    required("added", sa.Integer),
    required("removed", sa.Integer),
    # The `created_at` of every grant that the batch added, by which an undo knows them.
    optional("granted_at", Moment),
)

# Append-only, because the site's badge row forgets a revocation once it is undone.
badge_events = table(
    "pipeline_badge_event",
    required("happened_at", Moment),
    required("kind", sa.String(20)),
    required("user_id", sa.Integer, index=True),
    required("tier_id", sa.BigInteger),
    required("grant_count", sa.Integer),
    required("threshold", sa.Integer),
    optional("run_id", sa.BigInteger),
    required("dagster_run_id", sa.String(64)),
    required("actor", sa.Text),
    required("note", sa.Text),
)

# Append-only: who made, invalidated or revalidated a grant. An actor need not be a member.
grant_events = table(
    "pipeline_grant_event",
    required("happened_at", Moment),
    required("kind", sa.String(20)),
    required("grant_id", sa.BigInteger, index=True),
    required("actor", sa.Text),
    required("note", sa.Text),
)

# Append-only: who merged, split, hid or erased a member. The note holds ids, and never a name.
member_events = table(
    "pipeline_member_event",
    required("happened_at", Moment),
    required("user_id", sa.Integer),
    required("actor", sa.Text),
    required("note", sa.Text),
    info=STANDALONE,
)

# One reading of an upstream. Later steps of the run, which may be on other hosts, look here.
readings = table(
    "pipeline_reading",
    required("happened_at", Moment),
    required("upstream", sa.String(64)),
    required("dagster_run_id", sa.String(64), index=True),
    required("row_count", sa.BigInteger),
    required("error", sa.Text),
)

# What the settings said of an achievement, as JSON, when the catalogue last followed them.
declarations = table(
    "pipeline_declaration",
    required("slug", sa.Text, unique=True),
    required("written", sa.Text),
    info=STANDALONE,
)

# A repository, file, archive or forge that a run was asked to read.
inputs = table(
    "pipeline_input",
    required("kind", sa.String(20)),
    required("location", sa.Text),
    # For a submodule, the location of the repository that has it.
    required("parent", sa.Text),
    # It has been read to its end at least once.
    required("was_read", sa.Boolean),
    # Why the last run could not read it.
    required("problem", sa.Text),
    sa.UniqueConstraint("kind", "location", name="pipeline_input_once"),
    info=STANDALONE,
)

# Each source's last whole sweep: digests of its rule and of the inputs, and in words what it counted.
sweeps = table(
    "pipeline_sweep",
    required("slug", sa.Text, unique=True),
    required("rule", sa.String(64)),
    required("counts", sa.Text),
    required("inputs", sa.String(64)),
    info=STANDALONE,
)

# The entries of decisions.toml, in order.
decisions = table(
    "pipeline_decision",
    required("key", sa.String(64), unique=True),
    # As JSON, and as public as the file.
    required("entry", sa.Text),
    # False while its person or its work has not been read.
    required("is_applied", sa.Boolean),
    # These give the names that the file shows, so that it follows a renaming or a hiding.
    optional("signature_id", sa.BigInteger),
    optional("other_signature_id", sa.BigInteger),
    optional("achievement_id", sa.BigInteger),
    # For an erasure: the newest signature that was checked against it.
    optional("last_signature_id", sa.BigInteger),
    info=STANDALONE,
)

# The retired tiers that decisions.toml or the settings' history tells of.
retired_tiers = table(
    "pipeline_retired_tier",
    required("tier_id", sa.BigInteger, unique=True),
    # The last day whose work met it in its time. NULL after a reset.
    optional("earned_until", sa.Date),
    # It was retired before this database was made, which so has yet to award it.
    required("is_older", sa.Boolean),
    info=STANDALONE,
)

# Append-only: whose stored work was edited or removed, or who changed member. With no id, anyone's.
changes = table(
    "pipeline_change",
    optional("signature_id", sa.BigInteger),
    optional("user_id", sa.Integer),
    info=STANDALONE,
)

# As JSON, how far a step has followed the changes. Without its row, a step does all its work again.
cursors = table(
    "pipeline_cursor", required("step", sa.Text, unique=True), required("reached", sa.Text), info=STANDALONE
)

# The Dagster instance, with its storage in PostgreSQL.
# `achievements` rewrites its own copy of this file. To change it, point DAGSTER_HOME at a folder of yours.

telemetry:
  enabled: false
nux:
  enabled: false

run_coordinator:
  module: achievements_pipeline.orchestration.debounce
  class: DebouncingRunCoordinator
  config:
    # Runs take turns at the database. A limit here would count killed runs, and in time stop the queue.
    max_concurrent_runs: -1
    dequeue_interval_seconds: 1

# Only runs that ask for it, as the release sensor's do, are retried.
run_retries:
  enabled: true

# Closes the record of a run whose process was killed.
run_monitoring:
  enabled: true
  max_runtime_seconds: 21600

# Steps write to the event log and print nothing, and capturing their output would cost two processes a run.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

# `achievements` sets this variable from the setting dagster_storage_url.
# Set by hand, it must start with postgresql+psycopg2://, because Dagster's storage fails on psycopg 3.
storage:
  postgres:
    postgres_url:
      env: DAGSTER_POSTGRES_URL

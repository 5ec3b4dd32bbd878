# Copied into $LITSIEVE_HOME/dagster whenever litsieve starts Dagster.
telemetry:
  enabled: false

storage:
  postgres:
    postgres_url:
      env: LITSIEVE_DAGSTER_URL

# Runs wait for each other through the database's locks, so a queue would only add its delay.
run_coordinator:
  module: dagster.core.run_coordinator
  class: DefaultRunCoordinator

# Capturing output would take the terminal away from the progress bars.
compute_logs:
  module: dagster.core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

run_monitoring:
  enabled: true

nux:
  enabled: false

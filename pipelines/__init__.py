"""Dagster assets, checks, jobs and schedules: wiring only."""

import warnings

# Dagster's version is pinned, so a user can do nothing about this.
warnings.filterwarnings("ignore", "Parameter `backfill_policy`")

"""Dagster assets, checks, jobs and schedules: wiring only."""

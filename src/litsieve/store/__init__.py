"""Connections, migrations, the managed server, batches and leases."""

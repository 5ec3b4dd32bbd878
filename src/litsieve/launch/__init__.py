"""Starting Dagster: runs in this process, and its UI and daemon in the background."""

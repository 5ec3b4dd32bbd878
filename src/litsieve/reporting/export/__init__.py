"""A set's papers as rows, streamed in the set's order, and those rows as files."""

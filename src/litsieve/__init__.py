"""Find every paper on a topic."""

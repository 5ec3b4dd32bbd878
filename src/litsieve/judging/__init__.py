"""Judges answer yes/no questions about papers with a probability."""

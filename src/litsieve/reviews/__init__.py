"""Stored sets, the operations that make them, and reviews as graphs of those."""

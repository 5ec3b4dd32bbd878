"""Getting results out."""

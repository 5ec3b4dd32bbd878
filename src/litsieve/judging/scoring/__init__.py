"""The local judge's mathematics: pure functions from papers and a sentence to probabilities."""

VERSION = "pool-1"
"""Stored probabilities are keyed by this: change it with any change of method or constant."""

MEASURED_RECALL: dict[float, float] = {0.2: 0.94, 0.8: 0.78}
"""Mean recall at a threshold on topics left out of the fit, by benchmarks/local_judge.py."""
WORST_RECALL: dict[float, float] = {0.2: 0.61, 0.8: 0.24}
"""The same on the worst of those topics."""

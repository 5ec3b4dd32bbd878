"""The local judge's mathematics: pure functions from papers and a sentence to probabilities."""

from litsieve.judging.scoring.classification import classify
from litsieve.judging.scoring.screening import screen

VERSION = "pool-1"
"""Stored probabilities are keyed by this: change it with any change of method or constant."""

__all__ = ["VERSION", "classify", "screen"]

"""Learns from where a person's decisions depart from the judge's odds."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from litsieve.judging.scoring.collection import Scores

# The judge's log-odds are scaled to its thresholds. These make them roughly those of a frequency.
SLOPE = 0.7
OFFSET = -2.5
WEIGHT_VARIANCE = 6.0
LEVEL_VARIANCE = 4.0


def fit_correction(
    decided: sparse.csr_matrix, included: NDArray[np.bool_], odds: Scores, topic: Scores
) -> Scores:
    """Weights on the features, whose product with a paper's is added to its log-odds.

    This is a logistic regression that starts from the `odds` of the `decided` papers. People choose
    what to decide, and may only ever reject, so how many they include must move nothing: an
    intercept takes that up and is dropped, and the `topic`'s typical paper keeps its odds.
    """
    used = np.union1d(decided.indices, np.flatnonzero(topic))
    features, axis = decided[:, used], topic[used] / max(float(np.linalg.norm(topic)), 1e-9)
    sides = np.where(included, 1.0, -1.0)

    def across(weights: Scores) -> Scores:
        return weights - float(weights @ axis) * axis

    def loss(guess: Scores) -> tuple[float, Scores]:
        weights, level = guess[:-1], guess[-1]
        margins = sides * (SLOPE * odds + OFFSET + level + features @ across(weights))
        errors = -sides * expit(-margins)
        prior = np.append(weights / WEIGHT_VARIANCE, level / LEVEL_VARIANCE)
        gradient = np.append(across(features.T @ errors), errors.sum()) + prior
        return float(prior @ guess / 2 - log_expit(margins).sum()), gradient

    weights = np.zeros(len(topic))
    weights[used] = across(
        minimize(loss, np.zeros(len(used) + 1), jac=True, method="L-BFGS-B").x[:-1]
    )
    return weights / SLOPE

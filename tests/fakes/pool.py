"""Ten papers each that the fake judges find sure, doubtful and irrelevant."""

from support import paper

CRITERION = "Studies sieves"
_TEXTS = [("Sieves", "And nets."), ("Nets", "And sieves."), ("Ropes", "And knots.")]
PAPERS = [paper(n, f"{_TEXTS[n % 3][0]} {n}", _TEXTS[n % 3][1]) for n in range(30)]


def counts(screened):
    statuses = ("included", "borderline", "excluded", "unjudged")
    return [len(screened.status(status)) for status in statuses]

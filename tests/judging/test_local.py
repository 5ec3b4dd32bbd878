"""The local judge on a stored pool."""

from litsieve.corpus.papers import find_papers, load_papers
from litsieve.judging.jobs import JudgingJob
from litsieve.judging.task import Criterion, JudgeChoice, Task
from support import paper, random_vectors


def test_a_rejection_is_a_new_question_and_is_heeded(library, load):
    load([paper(number, f"Bees, part {number}") for number in range(12)], random_vectors(12))
    database, pool = library.database, library.corpus.stored.scope
    one, other = find_papers(database, ["2401.00000", "2401.00001"], pool.sequence).values()

    def probability_of_one(**decisions):
        judge, criteria = JudgeChoice(name="local"), {"": Criterion(include="Bees.")}
        task = Task(judge=judge, kind="screening", criteria=criteria, pool=pool, **decisions)
        job = JudgingJob(database, task)
        assert job.run(None) == 0
        [first] = load_papers(database, [one], pool.sequence)
        return database.mapping("guests.probabilities", [job.questions[""], [first.text]])[
            first.text
        ]

    assert probability_of_one(known=[one, other]) >= 0.99
    assert probability_of_one(known=[one, other], rejected=[one]) <= 0.01

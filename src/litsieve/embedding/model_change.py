"""Changing a corpus's embedding model. The old vectors serve until the new are whole."""

from psycopg import sql

from litsieve.corpus.papers import corpus_state
from litsieve.embedding.inventory import partition_name, reconcile, vectors_by_year
from litsieve.embedding.models import Model, all_models, canonical_model_name, model_in_service
from litsieve.embedding.providers import load_embedder
from litsieve.store.database import Database
from litsieve.store.queries import query


def plan_change(database: Database, name: str) -> None:
    """Makes the model the next one. Naming the model in service calls off a change under way."""
    name, current = canonical_model_name(name), model_in_service(database)
    # Loading it first, so that a mistyped name changes nothing.
    dimensions = load_embedder(name, database.settings).embed_queries(["a text"]).shape[1]
    with database.lock("embedding"), database.transaction():
        for other in all_models(database):
            if other.name not in (current.name, name):
                _drop(database, other)
        database.run("vectors.add_model", {"name": name, "in_service": False})
        for model in all_models(database):
            if model.name == name:
                database.run("vectors.fix_dimensions", [dimensions, model.key])
                complete_change(database, model)


def complete_change(database: Database, new: Model) -> None:
    """Puts the model in service if every paper has its vector."""
    if new.in_service:
        return
    reconcile(database)
    with database.lock("vectors"), database.transaction():
        if vectors_by_year(database, new).total() == corpus_state(database).papers:
            _drop(database, all_models(database)[0])
            database.run("vectors.put_in_service", [new.key])


def _drop(database: Database, model: Model) -> None:
    for year in vectors_by_year(database, model):
        partition = sql.Identifier(partition_name(model, year))
        database.run(query("vectors.drop_partition", partition=partition))
    database.run("vectors.drop_model", [model.key])

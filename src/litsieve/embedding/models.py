"""Which model's vectors a corpus holds. Vectors of different models never mix."""

from dataclasses import dataclass

from litsieve.store.database import Database

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
PERPLEXITY_MODELS = {"pplx-embed-v1-0.6b": 1024, "pplx-embed-v1-4b": 2560}


@dataclass(frozen=True)
class Model:
    key: int
    name: str
    dimensions: int | None
    in_service: bool
    reconciled: int


def canonical_model_name(name: str) -> str:
    return MINILM if name == MINILM.partition("/")[2] else name


def all_models(database: Database) -> list[Model]:
    """The one in service, and the one that is to replace it, if any."""
    return database.objects(Model, "vectors.models")


def model_in_service(database: Database) -> Model:
    """A corpus with no vector yet follows the setting."""
    current = next((model for model in all_models(database) if model.in_service), None)
    wanted = canonical_model_name(database.settings.embedding_model)
    if current and (current.dimensions or current.name == wanted):
        return current
    with database.lock("vectors"), database.transaction():
        database.run("vectors.drop_unused_model", [wanted])
        database.run("vectors.add_model", {"name": wanted, "in_service": True})
    return next(model for model in all_models(database) if model.in_service)


def add_model(database: Database, name: str) -> Model:
    name = canonical_model_name(name)
    database.run("vectors.add_model", {"name": name, "in_service": False})
    return next(model for model in all_models(database) if model.name == name)

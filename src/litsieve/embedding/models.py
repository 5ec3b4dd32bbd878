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
    models = all_models(database)
    wanted = canonical_model_name(database.settings.embedding_model)
    if len(models) > 1 or (models and (models[0].dimensions or models[0].name == wanted)):
        return models[0]
    with database.lock("vectors"), database.transaction():
        database.run("vectors.drop_unused_model", [wanted])
        database.run("vectors.add_model", {"name": wanted, "in_service": True})
    return all_models(database)[0]

"""The vectors of a scope, fixed at one moment however the corpus changes meanwhile."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from litsieve.corpus.membership import Membership, membership
from litsieve.corpus.scope import Scope
from litsieve.embedding.inventory import Shard, list_shards, reconcile
from litsieve.embedding.models import Model
from litsieve.embedding.providers import Vectors
from litsieve.recall.shards import ShardFile, open_shards
from litsieve.recall.similarity import norms
from litsieve.store.database import Database
from litsieve.store.digests import digest


@dataclass(frozen=True)
class EmbeddedScope:
    database: Database
    model: Model
    scope: Scope
    shards: dict[Shard, ShardFile]
    """Of the years in reach. Their mappings outlive the files."""
    superseded: dict[int, bytes | None]
    """Papers that changed after the scope's sequence, and the vector that they had then."""

    @classmethod
    def open(cls, database: Database, model: Model, scope: Scope) -> "EmbeddedScope":
        reconcile(database)
        with database.snapshot():
            shards = [s for s in list_shards(database, model) if s.size and scope.reaches(s.year)]
            files = open_shards(database, model, shards)
            moment = {"model": model.key, "sequence": scope.sequence}
            superseded = database.mapping("vectors.superseded", moment)
        return cls(database, model, scope, dict(zip(shards, files, strict=True)), superseded)

    def ranking_key(self, vector: Vectors) -> str:
        versions = [shard.version.hex for shard in self.shards]
        return digest(self.model.name, vector.tobytes().hex(), self.scope.model_dump(), versions)

    @cached_property
    def members(self) -> Membership:
        return membership(self.database, self.scope)

    @cached_property
    def in_shards(self) -> Membership:
        """The members for whom a vector in a shard counts."""
        return self.members.without(np.fromiter(self.superseded, dtype=np.int32))

    @cached_property
    def former(self) -> ShardFile | None:
        """The superseded members, as a shard of their own."""
        keys = np.array([key for key, vector in self.superseded.items() if vector], dtype=np.int32)
        if not len(keys) or not len(keys := keys[self.members.holds(keys)]):
            return None
        vectors = np.array([np.frombuffer(self.superseded[key] or b"", np.int8) for key in keys])
        return ShardFile(keys, norms(vectors), vectors)

    @cached_property
    def sizes(self) -> Counter[int]:
        """How many vectors each year has, in scope or not."""
        sizes: Counter[int] = Counter()
        for shard in self.shards:
            sizes[shard.year] += shard.size
        return sizes

    @cached_property
    def unembedded(self) -> int:
        held = (self.in_shards.holds(file.papers) for file in self.shards.values())
        former = len(self.former.papers) if self.former else 0
        return self.members.count - int(sum(map(np.count_nonzero, held))) - former

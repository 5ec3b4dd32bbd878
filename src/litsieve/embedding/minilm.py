"""The default model, on ONNX Runtime: a query need not wait for PyTorch to load."""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from litsieve.embedding.models import MINILM
from litsieve.embedding.providers import Vectors
from litsieve.embedding.quantisation import quantise
from litsieve.embedding.transformer import Transformer
from litsieve.errors import ServiceError

_EXPORT = "Xenova/all-MiniLM-L6-v2"
# As in the model's sentence-transformers configuration.
_MOST_TOKENS = 256


class MiniLm:
    def __init__(self) -> None:
        onnxruntime.disable_telemetry_events()
        self._tokenizer = Tokenizer.from_file(_download("tokenizer.json"))
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._tokenizer.no_padding()

    @property
    def papers_per_call(self) -> int:
        return self._gpu.papers_per_call if self._gpu else 128 * (os.cpu_count() or 1)

    def embed_papers(self, texts: Sequence[str]) -> Vectors:
        return self._gpu.embed_papers(texts) if self._gpu else self._embed(self._exact, texts)

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        return self._embed(self._exact, texts)

    @cached_property
    def _gpu(self) -> Transformer | None:
        # Asking PyTorch takes seconds, so ask only where a driver is installed.
        model = Transformer(MINILM) if shutil.which("nvidia-smi") else None
        return model if model and model.on_gpu else None

    @cached_property
    def _exact(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(
            _download("onnx/model.onnx"), options, providers=["CPUExecutionProvider"]
        )

    def _embed(self, session: onnxruntime.InferenceSession, texts: Sequence[str]) -> Vectors:
        """One text per core at a time: no padding, and the same vector in any batch."""

        def mean_of_tokens(text: str) -> NDArray[np.float32]:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            return np.asarray(session.run(None, inputs)[0][0].mean(axis=0))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return quantise(list(pool.map(mean_of_tokens, texts)))


def _download(file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # The cache first, so that a query works offline and waits for no network.
    if isinstance(cached := try_to_load_from_cache(_EXPORT, file), str):
        return cached
    try:
        return hf_hub_download(_EXPORT, file)
    except OSError as error:
        raise ServiceError(
            f"The embedding model ({_EXPORT}, 90 MB) could not be downloaded. "
            "It is needed once; check that huggingface.co can be reached."
        ) from error

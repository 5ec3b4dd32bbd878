"""The default model, on ONNX Runtime: a query need not wait for PyTorch to load."""

import logging
import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime
import platformdirs
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from litsieve.corpus.quantisation import quantise
from litsieve.embedding.models import MINILM
from litsieve.embedding.providers import Vectors
from litsieve.embedding.transformer import Transformer
from litsieve.errors import ServiceError
from litsieve.files import replacing

_EXPORT = "Xenova/all-MiniLM-L6-v2"
# As in the model's sentence-transformers configuration.
_MOST_TOKENS = 256
# A mean over few tokens evens out too little of int8's error, and short texts are quick anyway.
_FAST_FROM_TOKENS = 96
# These two meet outlying activations, and would cause a third of the error.
_KEPT_IN_FLOAT = [f"/encoder/layer.{layer}/output/dense/MatMul" for layer in (0, 2)]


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
        if self._gpu:
            return self._gpu.embed_papers(texts)
        exact, fast = self._exact, self._fast
        return self._embed(texts, lambda tokens: exact if tokens < _FAST_FROM_TOKENS else fast)

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        exact = self._exact
        return self._embed(texts, lambda _: exact)

    @cached_property
    def _gpu(self) -> Transformer | None:
        # Asking PyTorch takes seconds, so ask only where a driver is installed.
        model = Transformer(MINILM) if shutil.which("nvidia-smi") else None
        return model if model and model.on_gpu else None

    @cached_property
    def _exact(self) -> InferenceSession:
        return _session(_download("onnx/model.onnx"))

    @cached_property
    def _fast(self) -> InferenceSession:
        return _session(str(_with_int8_weights()))

    def _embed(self, texts: Sequence[str], choose: Callable[[int], InferenceSession]) -> Vectors:
        """One text per core at a time: no padding, and the same vector in any batch."""

        def mean_of_tokens(text: str) -> NDArray[np.float32]:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            return np.asarray(choose(ids.size).run(None, inputs)[0][0].mean(axis=0))

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return quantise(list(pool.map(mean_of_tokens, texts)))


def _session(path: str) -> InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _with_int8_weights() -> Path:
    """Made once. The published int8 export strays below a cosine of 0.99 on some papers."""
    path = platformdirs.user_cache_path("litsieve") / "all-MiniLM-L6-v2-int8.onnx"
    if not path.exists():
        import onnx
        from onnxruntime.quantization import QuantType, quantize_dynamic

        # It advises a pre-processing step that gains nothing for this model.
        logging.disable(logging.WARNING)
        try:
            with replacing(path) as draft:
                quantize_dynamic(
                    onnx.load(_download("onnx/model.onnx")),
                    draft,
                    op_types_to_quantize=["MatMul"],
                    nodes_to_exclude=_KEPT_IN_FLOAT,
                    per_channel=True,
                    # Full-range weights overflow the sums of processors without VNNI.
                    reduce_range=True,
                    weight_type=QuantType.QInt8,
                )
        finally:
            logging.disable(logging.NOTSET)
    return path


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

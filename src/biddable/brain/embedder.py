"""Sentence embeddings from a BERT sentence-transformers model, on CTranslate2 and without torch."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from biddable.errors import BiddableError
from biddable.model_store import cached_model

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FILES = ("config.json", "model.safetensors", "tokenizer.json")


def model_folder(source: str) -> Path:
    """The converted model, from a hub name or a folder. It is downloaded only once."""
    return cached_model(source, _FILES, _convert, "ct2-1")


class Embedder:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Encoder
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._encoder = Encoder(str(folder), compute_type="int8", intra_threads=1)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One vector of unit length for each text."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        states = np.asarray(self._encoder.forward_batch(tokens).last_hidden_state)
        sums = np.stack([row[: len(ids)].sum(0) for row, ids in zip(states, tokens, strict=True)])
        vectors: NDArray[np.float32] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors


def _convert(original: Path, target: Path) -> None:
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    config = json.loads((original / "config.json").read_bytes())
    if config.get("model_type") != "bert":
        raise BiddableError(f"{original} is not a BERT sentence-transformers model")
    weights = load_file(original / "model.safetensors")

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma = weights[f"{name}.LayerNorm.weight"]
        spec.beta = weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's vector is folded into the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{index}"
        inputs = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *inputs)
        linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The encoder is given token ids, so the tokens' names do not matter.
    spec.register_vocabulary(["<unk>", *map(str, range(1, config["vocab_size"]))])
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    shutil.copyfile(original / "tokenizer.json", target / "tokenizer.json")

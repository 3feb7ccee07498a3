"""Turns a published Whisper model into CTranslate2's form, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from biddable.errors import BiddableError
from biddable.model_store import cached_model

_FILES = (
    "model.safetensors",
    "model.bin",
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "vocabulary.*",
)


def whisper_folder(source: str) -> Path:
    """A folder that CTranslate2 loads, from a hub name or a folder in either format."""
    folder = Path(source).expanduser()
    if (folder / "model.bin").is_file():
        return folder
    return cached_model(source, _FILES, _convert, "ct2-1")


def _convert(original: Path, target: Path) -> None:
    if (original / "model.bin").is_file():
        for pattern in _FILES:
            for path in original.glob(pattern):
                shutil.move(path, target)
        return
    if not (original / "model.safetensors").is_file():
        raise BiddableError(f"{original} holds no Whisper model.safetensors or model.bin")

    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config = json.loads((original / "config.json").read_bytes())
    generation = json.loads((original / "generation_config.json").read_bytes())
    weights = _Weights(load_file(original / "model.safetensors"))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights.fill_encoder(spec.encoder)
    weights.fill_decoder(spec.decoder)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])

    ids = Tokenizer.from_file(str(original / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizers leave out the timestamps, which fill the rest of the vocabulary.
    tokens += [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens)
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    shutil.copyfile(original / "tokenizer.json", target / "tokenizer.json")


class _Weights:
    def __init__(self, tensors: dict[str, Any]) -> None:
        self._tensors = tensors

    def fill_encoder(self, encoder: Any) -> None:
        self._fill(encoder.conv1, "encoder.conv1")
        self._fill(encoder.conv2, "encoder.conv2")
        self._fill_stack(encoder, "encoder")

    def fill_decoder(self, decoder: Any) -> None:
        embeddings = self._take("decoder.embed_tokens.weight")
        decoder.embeddings.weight = decoder.projection.weight = embeddings
        self._fill_stack(decoder, "decoder")
        for index, layer in enumerate(decoder.layer):
            name = f"decoder.layers.{index}.encoder_attn"
            self._fill_attention(layer.attention, name, ["q", "kv", "o"])

    def _fill_stack(self, stack: Any, name: str) -> None:
        stack.position_encodings.encodings = self._take(f"{name}.embed_positions.weight")
        self._fill_norm(stack.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(stack.layer):
            prefix = f"{name}.layers.{index}"
            self._fill_attention(layer.self_attention, f"{prefix}.self_attn", ["qkv", "o"])
            self._fill_norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            self._fill(layer.ffn.linear_0, f"{prefix}.fc1")
            self._fill(layer.ffn.linear_1, f"{prefix}.fc2")

    def _fill_attention(self, attention: Any, name: str, groups: list[str]) -> None:
        """Each group's projections are joined into one matrix."""
        self._fill_norm(attention.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(attention.linear, groups, strict=True):
            weights, biases = [], []
            for letter in group:
                part = f"{name}.{'out' if letter == 'o' else letter}_proj"
                weights.append(self._take(f"{part}.weight"))
                no_bias = np.zeros(len(weights[-1]), np.float32)
                biases.append(no_bias if letter == "k" else self._take(f"{part}.bias"))
            linear.weight, linear.bias = np.concatenate(weights), np.concatenate(biases)

    def _fill(self, layer: Any, name: str) -> None:
        layer.weight, layer.bias = self._take(f"{name}.weight"), self._take(f"{name}.bias")

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._take(f"{name}.weight"), self._take(f"{name}.bias")

    def _take(self, name: str) -> Any:
        return self._tensors.pop(f"model.{name}").astype(np.float32, copy=False)

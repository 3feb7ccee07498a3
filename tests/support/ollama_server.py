"""A real Ollama server on a private loopback port, with a very small model."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
from support.waiting import wait_for

from biddable.model_store import cached_model

SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "tokenizer*.json", "special_tokens_map.json", "model.safetensors")
MODEL = "small:latest"
MODELFILE = '''FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


def program():
    return os.environ.get("BIDDABLE_TEST_OLLAMA") or shutil.which("ollama")


def prepare():
    """The server's folder of models, which is made once and cached."""
    return cached_model(SOURCE, FILES, _create, "ollama-1")


@contextmanager
def running_ollama(models):
    """Yields its URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as home, (Path(home) / "log").open("w+") as log:
        environment = {**_environment(url), "HOME": home, "OLLAMA_MODELS": str(models)}
        server = subprocess.Popen([program(), "serve"], env=environment, stdout=log, stderr=log)

        def answers():
            assert server.poll() is None, Path(log.name).read_text()
            try:
                return httpx.get(url, trust_env=False).is_success
            except httpx.HTTPError:
                return False

        try:
            wait_for(answers, "the Ollama server", timeout=120)
            yield url
        finally:
            server.terminate()
            server.wait()


def _environment(url):
    return {"PATH": os.environ["PATH"], "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}


def _create(original, target):
    (original / "Modelfile").write_text(MODELFILE)
    with running_ollama(target) as url:
        subprocess.run(
            [program(), "create", MODEL, "--quantize", "q8_0"],
            cwd=original,
            env={**_environment(url), "HOME": str(original)},
            check=True,
            capture_output=True,
        )

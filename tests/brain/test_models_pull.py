"""A real pull needs the internet, so a loopback server plays Ollama's progress messages."""

import argparse
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from biddable.cli import models
from biddable.errors import BiddableError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_lines({"models": []})

    def do_POST(self):
        name = json.loads(self.rfile.read(int(self.headers["content-length"])))["model"]
        self.server.pulled.append(name)
        endings = {"missing": {"error": "file does not exist"}, "cut": {"status": "pulling"}}
        progress = {"status": "pulling", "total": 10, "completed": 5}
        self.send_lines(progress, endings.get(name, {"status": "success"}))

    def send_lines(self, *messages):
        self.send_response(200)
        self.end_headers()
        self.wfile.write("\n".join(map(json.dumps, messages)).encode())


@pytest.fixture
def pulled(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pulled = []
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.pulled
        server.shutdown()


@pytest.mark.parametrize(("answer", "names"), [("Y", ["qwen2.5:7b"]), ("", []), ("x:1b", ["x:1b"])])
def test_it_offers_to_pull(pulled, monkeypatch, answer, names):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert models.run(argparse.Namespace(action="list")) == 0
    assert pulled == names


@pytest.mark.parametrize(("name", "cause"), [("missing", "does not exist"), ("cut", "broke off")])
def test_a_failed_pull_names_its_cause(pulled, name, cause):
    with pytest.raises(BiddableError, match=cause):
        models.run(argparse.Namespace(action="pull", name=name))

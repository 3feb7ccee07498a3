"""Fills the cache ahead of the tests, so that no download counts against a test's time limit."""

from support import ollama_server

from biddable.brain.similar import fetch_default_model
from biddable.sim.go2 import physics
from biddable.speech.hearing import fetch_default_models
from biddable.speech.synthesis.synthetic import synthetic_speech

if __name__ == "__main__":
    fetch_default_models()
    fetch_default_model()
    synthetic_speech("hello", "en")
    physics.fetch()
    if ollama_server.program():
        ollama_server.prepare()

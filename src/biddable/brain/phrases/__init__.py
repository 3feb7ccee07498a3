"""The phrase tier: a grammar for each language, read from `config/phrases/`."""

from biddable.brain.phrases.book import Phrasebook

__all__ = ["Phrasebook"]

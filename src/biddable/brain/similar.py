"""The similar-meaning tier: the nearest example sentence, for routine actions only."""

import hashlib
import random
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import Language
from biddable.brain.embedder import DEFAULT_MODEL, Embedder, model_folder
from biddable.brain.meaning import Meaning
from biddable.brain.phrases.clauses import choose
from biddable.brain.phrases.files import shipped
from biddable.brain.phrases.grammar import normalised
from biddable.brain.words import is_stop, language_of
from biddable.paths import config_dir

# The least cosine with the nearest example, and the least lead over any other meaning.
LEAST_SIMILARITY = 0.82
LEAST_LEAD = 0.08
LONGEST_TEXT = {"en": 70, "ja": 24, "zh": 18}
_FORMS = ("request", "about_the_robot")
_NOTHING = "nothing"
_PRAISE = "heart | happy"
_BATCH = 16


class SimilarMeaning:
    """`model` is a hub name or a folder. The first start converts it and embeds the examples."""

    def __init__(self, catalogue: Catalogue, model: str = DEFAULT_MODEL) -> None:
        examples, self._patterns = _read_examples()
        self._catalogue = catalogue
        # An example of what this robot cannot do still draws its neighbours away from the rest.
        routine = {key: _routine_action(key, catalogue) for key in dict(examples)}
        self._actions = np.array([routine[key] for key, _ in examples])
        self._praise = routine[_PRAISE]
        folder = model_folder(model)
        self._embedder = Embedder(folder)
        self._vectors = _embedded([text for _, text in examples], self._embedder, folder)

    def match(self, text: str, language: Language | None = None) -> Meaning:
        text = text.encode(errors="replace").decode()  # The tokenizer refuses lone surrogates.
        language = language or language_of(text)
        unsure = Meaning("none", language)
        if not (form := self._form(text, language)):
            return unsure
        action, similarity, lead = self.nearest(text)
        if not action or similarity < LEAST_SIMILARITY or lead < LEAST_LEAD:
            return unsure
        if form == "about_the_robot" and action != self._praise:
            return unsure
        picked = self._catalogue.actions[random.choice(action.split("/"))]
        return Meaning("similar", language, (Call(picked.name, picked.complete({})),))

    def nearest(self, text: str) -> tuple[str, float, float]:
        """The nearest example's action, if it has one, with its cosine and its lead."""
        cosines = self._vectors @ self._embedder.embed([_tidied(text)])[0]
        best = int(cosines.argmax())
        rival = cosines[self._actions != self._actions[best]].max()
        return str(self._actions[best]), float(cosines[best]), float(cosines[best] - rival)

    def _form(self, text: str, language: Language) -> str:
        """One of `_FORMS`, or nothing: an embedding barely notices a "not", a side or an amount."""
        if len(text) > LONGEST_TEXT[language] or not _tidied(text) or is_stop(text):
            return ""
        file = shipped(language)
        plain = normalised(text, file)
        doubted = any(file.finds(section, plain) for section in ("never", "idioms", "doubts"))
        if doubted or self._patterns["beyond"].search(plain):
            return ""
        return next((form for form in _FORMS if self._patterns[form].search(plain)), "")


def fetch_default_model() -> None:
    """Download and prepare the default model, so that later starts are quick and offline."""
    folder = model_folder(DEFAULT_MODEL)
    _embedded([text for _, text in _read_examples()[0]], Embedder(folder), folder)


def _read_examples() -> tuple[list[tuple[str, str]], dict[str, re.Pattern[str]]]:
    """Each example's key and text, and the file's regular expressions by name."""
    source = (config_dir() / "phrases" / "similar.yaml").read_text(encoding="utf-8-sig")
    document = yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    examples = [
        (key, _tidied(text))
        for key, texts in document["examples"].items()
        for text in re.split(r"[|\n]", texts.strip())
    ]
    names = ("beyond", *_FORMS)
    return examples, {name: re.compile("|".join(document[name].splitlines())) for name in names}


def _embedded(texts: list[str], embedder: Embedder, folder: Path) -> NDArray[np.float32]:
    digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
    path = folder / f"examples-{digest}.npy"
    with suppress(OSError, ValueError, EOFError):
        cached: NDArray[np.float32] = np.load(path)
        return cached
    batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
    vectors = np.concatenate([embedder.embed(batch) for batch in batches])
    with suppress(OSError):  # A read-only cache only costs time.
        np.save(path, vectors)
    return vectors


def _routine_action(key: str, catalogue: Catalogue) -> str:
    if key == _NOTHING:
        return ""
    order = choose(key, catalogue)
    able = order.able and catalogue.actions[order.action.split("/")[0]].risk == "routine"
    return order.action if able else ""


def _tidied(text: str) -> str:
    return text.lower().strip(" .!?。！？")

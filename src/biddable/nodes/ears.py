"""Joins hearing to the phrasebook, which may not import each other. Needs no ROS."""

import threading

from biddable.actions.catalogue import Catalogue
from biddable.actions.plan import Language
from biddable.brain.phrases import Phrasebook
from biddable.brain.words import is_emergency, is_stop
from biddable.speech.hearing import Hearing
from biddable.speech.lexicon import Gist, Lexicon
from biddable.speech.settings import HearingSettings


def open_hearing(
    catalogue: Catalogue,
    phrasebook: Phrasebook | None = None,
    settings: HearingSettings | None = None,
) -> Hearing:
    settings = settings or HearingSettings()
    phrasebook = phrasebook or Phrasebook(catalogue, settings.phrase_files)
    return Hearing(settings, catalogue.robot, lexicon_of(phrasebook))


def lexicon_of(phrasebook: Phrasebook) -> Lexicon:
    # The phrasebook builds its automata as it goes.
    lock = threading.Lock()

    def gist(text: str, language: Language) -> Gist:
        if is_stop(text):
            return Gist("emergency" if is_emergency(text) else "stop")
        with lock:
            meaning = phrasebook.match(text, spoken=True, hint=language)
        if meaning.route == "stop":
            return Gist("stop")
        if meaning.answer is not None:
            return Gist("yes" if meaning.answer else "no")
        if meaning.route != "phrase":
            return Gist("mention" if meaning.no_motion else "unknown")
        # "Dance" picks one of the numbered dances at random.
        calls = [(call.action.rstrip("0123456789"), call.args) for call in meaning.calls]
        return Gist("phrase", (calls, meaning.intent, meaning.unable))

    return Lexicon(gist, lambda text: is_stop(text) and is_stop(f"{text} sit"))

import copy

import pytest
from support.listening import Witness

from biddable.brain.phrases import Phrasebook
from biddable.nodes.ears import lexicon_of
from biddable.robots.registry import load_robot
from biddable.speech.hearing import Hearing
from biddable.speech.settings import HearingSettings


@pytest.fixture(scope="package")
def lexicon():
    return lexicon_of(Phrasebook(load_robot("go2").catalogue))


@pytest.fixture(scope="package")
def hearing(lexicon):
    return Hearing(HearingSettings(), "go2", lexicon)


@pytest.fixture
def listen(hearing):
    """Makes a Witness whose listener has these settings."""
    witnesses = []

    def make(**settings):
        same_models = copy.copy(hearing)
        same_models.settings = HearingSettings(wake_window=30, **settings)
        witnesses.append(Witness(same_models))
        return witnesses[-1]

    yield make
    for witness in witnesses:
        witness.listener.close()
        assert not witness.troubles

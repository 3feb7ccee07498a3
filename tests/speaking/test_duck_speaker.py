"""Real ssh, sshd and aplay. The duck's sound card is an ALSA device that writes to a file."""

import shutil
import threading
from contextlib import closing

import numpy as np
import pytest
from support.ssh import piped_host

from biddable.errors import BiddableError
from biddable.speech.speaking.duck_speaker import RATE, DuckSpeaker
from biddable.speech.synthesis.sound import Sound


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    if not shutil.which("aplay"):
        pytest.skip("needs alsa-utils")
    card = f'pcm.default {{ type file file "{tmp_path}/heard" slave.pcm {{ type null }} }}'
    (tmp_path / "alsa.conf").write_text(card)
    # With this home, no login script of the real user runs.
    variables = f"SetEnv ALSA_CONFIG_PATH={tmp_path}/alsa.conf HOME={tmp_path}\n"
    with closing(DuckSpeaker(piped_host(tmp_path, monkeypatch, variables))) as speaker:
        yield speaker


def test_the_duck_plays_at_48_khz_falls_silent_and_reports_a_missing_card(speaker, tmp_path):
    def heard():
        return np.count_nonzero(np.fromfile(tmp_path / "heard", np.int16)) / RATE

    assert "duck.invalid" in speaker.connect()
    dropped, begun = threading.Event(), []
    speaker.play(Sound(np.full(4800, 999, np.int16), 16_000), lambda: begun.append(1), dropped)
    assert begun
    assert heard() == pytest.approx(0.3, abs=0.01)

    long = Sound(np.full(30 * RATE, 999, np.int16), RATE)
    speaker.play(long, threading.Timer(0.1, dropped.set).start, dropped)
    assert heard() < 15

    (tmp_path / "alsa.conf").write_text("")
    with pytest.raises(BiddableError, match=r"duck\.invalid.*audio open error"):
        speaker.play(long, lambda: None, threading.Event())


def test_a_refused_login_is_named(speaker, tmp_path):
    (tmp_path / "user.pub").write_text("")
    with pytest.raises(BiddableError, match="Permission denied"):
        speaker.connect()

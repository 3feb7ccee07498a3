import json
import os
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import psutil
import pytest

from biddable.errors import BiddableError
from biddable.settings import validate
from biddable.speech.synthesis.engine import open_engine
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.store import SoundStore
from biddable.speech.synthesis.synthesiser import Synthesiser
from biddable.speech.synthesis.synthetic import synthetic_speech
from biddable.speech.synthesis.voice import Voice, parse_voices
from biddable.speech.voice_settings import VoiceSettings

ESPEAK = Voice("espeak", "en-us", "en")
NOISE = Sound(np.random.default_rng(0).integers(-9000, 9000, 2400, np.int16), 24_000)


@pytest.fixture
def synthesise(tmp_path):
    made = []

    def make(**voices):
        reports = {}
        chosen = {language: parse_voices(text, language) for language, text in voices.items()}
        synthesiser = Synthesiser(chosen, 1.0, SoundStore(tmp_path), reports.__setitem__)
        made.append(synthesiser)

        def render(text, language="en", fixed=False, dropped=None):
            dropped = dropped or threading.Event()
            return synthesiser.render(text, language, fixed=fixed, dropped=dropped)

        return render, reports

    yield make
    for synthesiser in made:
        synthesiser.unload()
    assert not engine_processes()


def engine_processes():
    children = psutil.Process().children()
    living = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in living if "biddable.speech.synthesis.process" in child.cmdline()]


def test_the_default_voices_speak_one_at_a_time_at_low_priority(synthesise):
    default = VoiceSettings()
    render, reports = synthesise(en=default.voice_en, ja=default.voice_ja, zh="espeak:cmn")
    for language, text in {"en": "Sitting down.", "ja": "座ります。", "zh": "我坐下了。"}.items():
        sound = render(text, language)
        assert 0.5 < sound.seconds < 4
        assert np.abs(sound.samples).max() == pytest.approx(0.8, abs=0.01)
        (process,) = engine_processes()
        assert process.nice() == min(os.nice(0) + 10, 19)
    assert not any(reports.values())
    assert "piper" not in sys.modules


def test_only_stock_phrases_are_kept_and_a_crash_or_a_dropped_sentence_costs_nothing(
    synthesise, tmp_path
):
    render, reports = synthesise(en=str(ESPEAK))
    dropped = threading.Event()
    dropped.set()
    assert render("A long sentence that nobody waits for. " * 4, dropped=dropped) is None
    assert render("My PIN.").seconds < 2
    assert not list(tmp_path.iterdir())

    stock = render("Done.", fixed=True)
    engine_processes()[0].kill()
    assert np.array_equal(render("Done.").pcm, stock.pcm)
    assert render("Again.") is None
    assert reports[ESPEAK] == "its engine crashed"
    assert render("Again.")
    assert reports[ESPEAK] == ""


def test_a_voice_that_cannot_be_had_is_reported_and_its_fallback_speaks(synthesise):
    render, reports = synthesise(zh="kokoro:/missing.bin, eSpeak:cmn-latn-pinyin")
    assert render("站起来。", "zh").seconds > 0.5
    assert list(reports.values()) == ["the voice file /missing.bin does not exist", ""]


def test_text_is_never_an_option_or_a_command(tmp_path):
    target = tmp_path / "written"
    engine = open_engine(ESPEAK)
    for text in (f"-w{target}", f"$(touch {target})", f"'; touch {target}; '"):
        assert engine.render(text).seconds > 1
    assert not target.exists()


def test_the_speaking_rate_changes_the_pace():
    slow, fast = (open_engine(ESPEAK, rate).render("Walking forward.") for rate in (0.7, 1.4))
    assert slow.seconds > 1.5 * fast.seconds


def test_the_store_is_bounded_and_ignores_a_damaged_file(tmp_path):
    store = SoundStore(tmp_path, max_bytes=2 * len(NOISE.to_wav()))
    store.put(ESPEAK, 1.0, "old", NOISE)
    os.utime(next(tmp_path.iterdir()), (0, 0))
    for text in ("a", "b"):
        store.put(ESPEAK, 1.0, text, NOISE)
    assert store.get(ESPEAK, 1.0, "old") is None
    assert store.get(ESPEAK, 1.2, "a") is None
    assert np.array_equal(store.get(ESPEAK, 1.0, "a").pcm, NOISE.pcm)
    for size in (1000, 999, 20, 0):
        for file in tmp_path.iterdir():
            os.truncate(file, size)
        assert store.get(ESPEAK, 1.0, "a") is None


def test_synthetic_speech_is_16_khz_and_refuses_what_it_cannot_say():
    samples = synthetic_speech("站起来", "zh")
    assert samples.dtype == np.float32
    assert 0.6 < len(samples) / 16_000 < 1.2
    with pytest.raises(BiddableError, match="en, ja, zh"):
        synthetic_speech("bonjour", "fr")
    with pytest.raises(BiddableError, match="nothing to say"):
        synthetic_speech(" ", "en")


@pytest.mark.parametrize("voice", ["", "piper", "piper:", "siri:one", "kokoro:af_heart"])
def test_a_bad_voice_setting_names_the_engines(voice):
    with pytest.raises(BiddableError, match=r"voice_en.*one of piper, espeak, elevenlabs"):
        validate(VoiceSettings, {"voice_en": voice})


def test_elevenlabs_through_its_sdk_with_a_key_that_is_never_shown(monkeypatch):
    key, requests = "secret-key-123", []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            requests.append((self.path, self.headers["xi-api-key"], body))
            refuse = body["text"] == "refuse"
            self.send_response(401 if refuse else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"detail": key}).encode() if refuse else NOISE.pcm.data)

    voice = Voice("elevenlabs", "voice1", "ja")
    monkeypatch.delenv("ELEVENLABS_API_KEY", raising=False)
    with pytest.raises(BiddableError, match="ELEVENLABS_API_KEY"):
        open_engine(voice)
    monkeypatch.setenv("ELEVENLABS_API_KEY", key)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server, closing(open_engine(voice, 2)) as engine:
        monkeypatch.setenv("ELEVENLABS_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        assert engine.render("座ります。").seconds == NOISE.seconds
        with pytest.raises(BiddableError, match="401") as refusal:
            engine.render("refuse")
        server.shutdown()
    assert key not in str(refusal.value)
    path, sent_key, body = requests[0]
    assert (path, sent_key) == ("/v1/text-to-speech/voice1?output_format=pcm_24000", key)
    assert (body["text"], body["language_code"]) == ("座ります。", "ja")
    assert body["voice_settings"] == {"speed": 1.2}

import wave

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.errors import BiddableError
from biddable.speech.audio import RATE, Resampler, read_audio, to_pcm
from biddable.speech.microphone import Levels, choose_device


def tone(rate, channels=1, seconds=0.5):
    mono = 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)
    return to_pcm(np.repeat(mono, channels))


def write(path, pcm, rate, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm.tobytes())
    return path


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(RATE / 2, abs=80)
    pitch = np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
    assert (pitch, samples.max()) == pytest.approx((440, 0.5), rel=0.03)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (16000, 1), (44100, 2), (48000, 6)])
def test_a_file_is_read_at_any_rate_and_channel_count(tmp_path, rate, channels):
    assert_is_the_tone(
        read_audio(write(tmp_path / "A b.WAV", tone(rate, channels), rate, channels))
    )


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from([8000, 16000, 22050, 48000]), st.integers(1, 8), st.integers(50, 5000))
def test_a_stream_is_converted_in_chunks_of_any_size(rate, channels, frames):
    pcm, resample, step = tone(rate, channels), Resampler(rate, channels), frames * channels
    chunks = [resample(pcm[start : start + step]) for start in range(0, len(pcm), step)]
    assert_is_the_tone(np.concatenate(chunks))


@pytest.mark.parametrize("content", [None, b"", b"not sound at all", b"RIFF\0\0\0\0WAVE"])
def test_an_unreadable_file_is_named(tmp_path, content):
    path = tmp_path / "bad.wav"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BiddableError, match=r"cannot read the audio file .*bad\.wav"):
        read_audio(path)


def test_an_over_long_file_is_refused(tmp_path):
    with pytest.raises(BiddableError, match="over 30 s"):
        read_audio(write(tmp_path / "long.wav", tone(8000, seconds=31), 8000))


@pytest.mark.parametrize(("rate", "channels"), [(0, 1), (16000, 0), (10**9, 1), (16000, 2)])
def test_an_impossible_stream_is_refused(rate, channels):
    with pytest.raises(BiddableError, match="channel"):
        Resampler(rate, channels)(np.zeros(3, np.int16))


def test_muting_and_clipping_are_reported_while_they_last():
    levels, zeros = Levels(), np.zeros(100, np.int16)
    assert levels.problem(zeros, 5) == ""
    assert "muted" in levels.problem(zeros, 6)
    assert levels.problem(tone(RATE), 1) == ""
    assert "clipping" in levels.problem(np.full(100, -32768, np.int16), 1)
    assert levels.problem(tone(RATE), 6) == ""


def devices(*names):
    return [
        {"index": index, "name": name, "max_input_channels": 0 if "HDMI" in name else 2}
        for index, name in enumerate(names)
    ]


@pytest.mark.parametrize(
    ("asked", "present", "chosen"),
    [
        ("auto", ["HDMI", "Built-in", "default"], "default"),
        ("auto", ["Jetson APE", "Mic: USB Audio", "default"], "Mic: USB Audio"),
        ("auto", ["Mic: USB Audio", "pulse", "default"], "default"),
        ("respeaker", ["ReSpeaker 4 Mic", "default"], "ReSpeaker 4 Mic"),
        ("default", ["sysdefault", "default"], "default"),
    ],
)
def test_a_microphone_is_chosen(asked, present, chosen):
    assert choose_device(asked, devices(*present), len(present) - 1)["name"] == chosen


def test_a_missing_microphone_is_named_with_those_that_exist():
    with pytest.raises(BiddableError, match=r"'Yeti' \(found: Built-in\)"):
        choose_device("Yeti", devices("HDMI", "Built-in"), 1)

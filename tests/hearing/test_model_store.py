import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from biddable.errors import BiddableError
from biddable.model_store import cached_model
from biddable.speech.recogniser import Recogniser
from biddable.speech.whisper_model import whisper_folder


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "weights").write_text("one")
    return tmp_path / "model"


def shout(original, target):
    (target / "weights").write_text((original / "weights").read_text().upper())


def test_simultaneous_starts_convert_once(source):
    runs = []

    def fetch(_):
        return cached_model(str(source), ["weights"], lambda *f: runs.append(shout(*f)), "1")

    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(fetch, range(4)))
    assert (len(runs), (folder / "weights").read_text()) == (1, "ONE")


def test_a_changed_folder_is_converted_again(source):
    cached_model(str(source), ["weights"], shout, "1")
    (source / "weights").write_text("three")
    assert (cached_model(str(source), ["weights"], shout, "1") / "weights").read_text() == "THREE"


def test_a_failed_conversion_is_not_kept(source):
    def fail(original, target):
        (target / "weights").write_text("half")
        raise ValueError("truncated")

    with pytest.raises(BiddableError, match="truncated"):
        cached_model(str(source), ["weights"], fail, "1")
    assert (cached_model(str(source), ["weights"], shout, "1") / "weights").read_text() == "ONE"


@pytest.mark.parametrize("name", ["", "base", "/no/such/folder", "../up"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(BiddableError, match="neither a folder nor a hub name"):
        whisper_folder(name)


def test_a_folder_without_a_model_is_refused(source):
    with pytest.raises(BiddableError, match="holds no Whisper"):
        whisper_folder(str(source))
    (source / "model.bin").write_text("damaged")
    with pytest.raises(BiddableError, match="cannot load the model"):
        Recogniser(str(source))


def test_a_cached_model_is_found_without_the_hubs_client():
    folder = whisper_folder("openai/whisper-base")
    assert whisper_folder(str(folder)) == folder
    program = (
        "import sys; from biddable.speech.whisper_model import whisper_folder;"
        "print(whisper_folder('openai/whisper-base'), 'huggingface_hub' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ, text=True)
    assert output.strip() == f"{folder} False"

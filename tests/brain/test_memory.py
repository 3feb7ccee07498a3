import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.brain import memory as memory_module
from biddable.brain.memory import Memory, MemoryChange
from biddable.errors import BiddableError

NOTES = (
    "my keys are in the blue bowl",
    "I parked on level 3",
    "鍵は玄関の棚にある",
    "好きな飲み物はコーヒーです",
    "我的钥匙在抽屉里",
    "妈妈的生日是五月三号",
)


@pytest.fixture
def memory(tmp_path):
    return Memory(tmp_path / "memory.sqlite3")


def store(memory, *texts):
    for text in texts:
        memory.apply(MemoryChange(store=text))


def texts_in(memory):
    return [note.text for note in memory.notes()]


def test_search_works_in_three_languages(memory):
    store(memory, *NOTES)
    searches = {
        "Where's my KEY?": [0],
        "parking": [1],
        "鍵はどこですか": [2],
        "ｺｰﾋｰのこと": [3],
        "我的鑰匙在哪裡": [4],
        "生日": [5],
        "my wallet": [],
        "財布はどこ": [],
        "我的手机": [],
        "飞机": [],
        "钥": [4],
        "%": [],
    }
    for topic, found in searches.items():
        assert [note.text for note in memory.search(topic)] == [NOTES[i] for i in found], topic


@pytest.mark.parametrize(
    ("remember", "recall", "forget", "word"),
    [
        (
            "remember that my keys are in the bowl",
            "what do you remember about my keys",
            "forget about my keys",
            "bowl",
        ),
        ("鍵は玄関にあると覚えて", "鍵について覚えてる？", "鍵のことを忘れて", "玄関"),
        ("记住钥匙在抽屉里", "你还记得钥匙吗", "忘掉钥匙", "抽屉"),
    ],
)
def test_remember_recall_and_forget_across_a_restart(start_brain, remember, recall, forget, word):
    first = start_brain()
    assert first.say(remember).outcome == "done"
    assert word not in repr(first.requests)
    rig = start_brain()
    recalled = rig.say(recall)
    assert word in recalled.text
    assert not recalled.fixed
    assert rig.say(forget).outcome == "done"
    assert word not in rig.say(recall).text


def test_a_plain_question_finds_a_memory_with_no_model(rig):
    store(rig.interpreter.memory, *NOTES)
    assert "blue bowl" in rig.say("where are my keys?").text
    assert rig.say("bring me my keys").text == "I can't do that. I have no arms."


def test_a_write_waits_for_the_gate(start_brain):
    rig = start_brain(limits={"confirm": "always"})
    memory = rig.interpreter.memory
    assert rig.say("remember that the gate code is 7", yes=False).outcome == "unconfirmed"
    assert texts_in(memory) == []
    assert rig.say("remember that the gate code is 7", yes=True).outcome == "done"
    assert rig.say("forget the gate code", yes=False).outcome == "unconfirmed"
    assert texts_in(memory) == ["the gate code is 7"]


def test_a_doubtful_forget_erases_nothing_unasked(rig):
    memory = rig.interpreter.memory
    store(memory, "the car key is in the hall", "the shed key is lost")
    assert rig.say("forget about the car colour").outcome == "answered"
    assert rig.say("forget about my key").outcome == "refused"
    assert (
        rig.say("forget about the red car key").text
        == "Shall I forget “the car key is in the hall”?"
    )
    assert rig.say("forget everything").question
    assert len(texts_in(memory)) == 2
    assert rig.outcome(rig.requests[-1].origin.id, yes=True).outcome == "done"
    assert texts_in(memory) == []


def test_a_damaged_file_is_reported_and_kept(rig, tmp_path):
    path = tmp_path / "memory.sqlite3"
    path.write_text("not a database" * 100)
    for text in ("remember that the sky is green", "what do you remember?"):
        final = rig.say(text)
        assert final.outcome == "failed"
        assert str(path) in final.reason
    assert path.read_text() == "not a database" * 100
    assert rig.say("sit").outcome == "done"


def test_format_1_opens_and_a_later_one_is_left_alone(memory, tmp_path):
    with closing(sqlite3.connect(tmp_path / "memory.sqlite3", isolation_level=None)) as database:
        database.executescript(
            "CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL,"
            " made REAL NOT NULL); INSERT INTO notes VALUES (1, 'old', 0); PRAGMA user_version = 1"
        )
        assert texts_in(memory) == ["old"]
        database.execute("PRAGMA user_version = 1000")
    with pytest.raises(BiddableError, match="newer release"):
        store(memory, "new")


def test_a_full_memory_refuses_and_loses_nothing(memory, monkeypatch):
    monkeypatch.setattr(memory_module, "MOST_MEMORIES", 2)
    store(memory, "a", "b", "a")
    with pytest.raises(BiddableError, match="full"):
        store(memory, "c")
    assert texts_in(memory) == ["a", "b"]


def test_what_is_forgotten_leaves_the_file(memory, tmp_path):
    store(memory, "the pin is 8642")
    memory.apply(MemoryChange(erase=tuple(memory.notes())))
    assert not any(b"8642" in path.read_bytes() for path in tmp_path.iterdir())


KILLED_WRITER = """
import os, sys
from pathlib import Path
from biddable.brain.memory import Memory
with Memory(Path(sys.argv[1]))._transaction() as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("DELETE FROM notes")
    database.executemany("INSERT INTO notes (text, made) VALUES (?, 0)", [("x" * 500,)] * 500)
    os.kill(os.getpid(), 9)
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing(memory, tmp_path):
    store(memory, "before")
    path = tmp_path / "memory.sqlite3"
    size = path.stat().st_size
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, path]).returncode == -9
    assert path.stat().st_size > size, "the write had not reached the file"
    store(memory, "after")
    assert texts_in(memory) == ["after", "before"]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.text(min_size=1, max_size=40) | st.just("'); DROP TABLE notes; --"))
def test_any_text_stays_text(tmp_path_factory, text):
    memory = Memory(tmp_path_factory.mktemp("memory") / "memory.sqlite3")
    store(memory, text)
    assert texts_in(memory) == [text]
    assert len(memory.search(text)) == bool(memory_module.terms(text))

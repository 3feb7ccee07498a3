import re
from pathlib import Path

import pytest

from biddable.actions.catalogue import Call
from biddable.brain.phrases import Phrasebook
from biddable.errors import BiddableError


@pytest.fixture
def book_with(tmp_path, catalogues):
    def make(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Phrasebook(catalogues["go2"], [path])

    return make


def actions(book, text):
    return [call.action for call in book.match(text).calls]


def test_the_manual_example_composes_with_the_shipped_grammar(book_with):
    manual = (Path(__file__).parents[2] / "docs" / "phrases.md").read_text(encoding="utf-8")
    book = book_with(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    said = "Could you say your prayers twice, and then park it right here?"
    assert actions(book, said) == ["scrape", "scrape", "sit"]
    assert book.match("peek at the shelf").calls[0].args == {"roll": 0, "pitch": -0.2, "yaw": 0}
    assert book.match("mosey 2 feet back").calls == (Call("walk", {"distance": -0.6096}),)
    assert actions(book, "don't say your prayers") == []


def test_a_file_as_people_save_it(book_with):
    text = "\ufeffLanguage: JA\r\n\r\nActions:\r\n  Sit:\r\n    - チョコン、と！\r\n    - on\r\n"
    assert actions(book_with(text), "ちょこんとお願い") == ["sit"]


def test_a_users_phrase_wins_over_a_shipped_one(book_with):
    book = book_with("language: zh\nactions:\n  stretch: 請坐\n  quack: 嘎啦")
    assert actions(book, "请坐") == ["stretch"]
    assert book.match("嘎啦").unable == "quack"


def test_a_users_phrase_cannot_take_over_a_stop_word(book_with):
    assert book_with("language: en\nactions:\n  dance1: stop").match("stop").route == "stop"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "must hold"),
        ("actions: {sit: plop}", "needs `language:`"),
        ("version: 2\nlanguage: en", "version 1 only"),
        ("language: en\nsit: plop", "no section 'sit'"),
        ("language: en\nactions: {sitt: plop}", "no action is called 'sitt'"),
        ("language: en\nactions: {euler pich=1: plop}", "no argument 'pich'"),
        ("language: en\nactions: {euler pitch=up: plop}", "cannot be a key"),
        ("language: en\nactions: {'sit |': plop}", "cannot be a key"),
        ("language: en\nactions: {sit: (plop}", "do not pair up"),
        ("language: en\nactions: {sit: ')plop('}", "not a valid template"),
        ("language: en\nactions: {sit: [[plop]]}", "put quotes"),
        ("language: en\nactions: {sit: <plop>}", "no rule <plop>"),
        ("language: en\nrules: {loop: a <loop>}", "uses itself"),
        ("language: en\nrules: {do: undo}", "have a rule <do>"),
        ("language: en\nnever: (", "unterminated"),
        ("language: en\nrewrites: a => \\1", "group reference"),
        ("language: [en", "line 1"),
        ("language: ja\nactions: {sit: 座れ}".encode("shift_jis"), "utf-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(book_with, content, cause):
    with pytest.raises(BiddableError, match=f"mine.yaml: .*{re.escape(cause)}"):
        book_with(content)


def test_a_missing_or_huge_file_is_refused(book_with, catalogues, tmp_path):
    with pytest.raises(BiddableError, match="No such file"):
        Phrasebook(catalogues["go2"], [tmp_path / "absent.yaml"])
    with pytest.raises(BiddableError, match="larger than"):
        book_with("#" * 1_000_001)


def test_the_robot_answers_to_its_own_names_only(catalogues):
    book = Phrasebook(catalogues["go2"], names=["Mr. Rex (II)", "コタロー", "來福"])
    for text in ("Mr Rex II, sit", "sit, mr. rex (ii)!", "こたろー、おすわり", "来福坐下"):
        assert actions(book, text) == ["sit"], text
    assert actions(book, "Tom, sit") == []

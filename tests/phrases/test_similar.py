"""These use the real embedder, which the first run downloads."""

import pytest

from biddable.brain.similar import SimilarMeaning
from biddable.errors import BiddableError


@pytest.fixture(scope="module")
def similar(catalogues):
    return SimilarMeaning(catalogues["go2"])


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("make our visitor feel welcome", "hello"),
        ("愛を届けて", "heart"),
        ("迎接一下客人", "hello"),
    ],
)
def test_it_proposes_what_no_phrase_matches(books, similar, text, action):
    assert books["go2"].match(text).route == "none"
    meaning = similar.match(text)
    assert (meaning.route, [call.action for call in meaning.calls]) == ("similar", [action])


@pytest.mark.parametrize(
    "text",
    [
        *("don't go to sleep", "座らんといて", "踊らへん", "甭跳舞吧"),
        *("社交ダンス", "起床气", "爱情", "you can dance", "座ってもいい？"),
        *("sit on the couch", "子供を寝かせて", "stretch and then sit", "do a flip", "act angry"),
        *("you are a dancer", "dance music", "座ったまま手を振って"),
        *("", "\ud800", "dance " * 50),
    ],
    ids=ascii,
)
def test_it_abstains(similar, text):
    meaning = similar.match(text)
    assert (meaning.route, meaning.calls) == ("none", ())


def test_it_moves_on_nothing_that_asks_for_no_motion(similar, labelled):
    texts = [case["text"] for case in labelled if case["expect"] in ("-", "-|stop")]
    assert len(texts) > 200
    assert [text for text in texts if similar.match(text).calls] == []


def test_a_wrong_model_is_named(catalogues, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(BiddableError, match="not a BERT"):
        SimilarMeaning(catalogues["go2"], str(tmp_path))

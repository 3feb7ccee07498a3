import pytest

from biddable.errors import BiddableError
from biddable.paths import config_dir
from biddable.robots.duck.catalogue import CATALOGUE
from biddable.robots.duck.gestures import GESTURES, Head, load_gestures

PUBLIC = """nod shake tilt look_left look_right look_up look_down recenter greet bow happy thinking
confused dance sad angry surprised scared sleepy excited proud shy roulade kick_left kick_right
gaze quack grab sit stand_up walk strafe turn"""


def test_every_public_action_is_enabled():
    assert {action.name for action in CATALOGUE.motions} >= set(PUBLIC.split())


def test_every_gesture_shows_in_the_head_and_differs_from_the_rest():
    heads = {name: tuple(frame.head for frame in g.frames) for name, g in GESTURES.items()}
    assert len(set(heads.values())) == len(heads)
    still = [name for name, path in heads.items() if all(h.near(Head(), 0.25) for h in path)]
    assert still == ["recenter"]


def test_looks_follow_the_daemons_signs():
    assert GESTURES["look_left"].frames[0].head.head_yaw > 0
    assert GESTURES["look_down"].frames[0].head.head_pitch > 0


def test_a_gesture_that_stays_holds_no_pose():
    assert [name for name, g in GESTURES.items() if g.stays and g.poses] == []


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = (config_dir() / "gestures" / "duck.yaml").read_text(encoding="utf-8")
    (path := tmp_path / "duck.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_gestures(path) == GESTURES


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{seconds: 1, left: 1.5}", r"wag\.frames\.0\.left"),
        ("{seconds: 1, rise: 0.02}", "rise"),
        ("{seconds: 1, tilt: .nan}", "tilt"),
        ("{seconds: 0.1}", "seconds"),
        ("{seconds: 1, sound: quack}", "sound"),
        ("{seconds: 1, yaw: 0.1}", "yaw"),
        ("{seconds: 1", "cannot read"),
    ],
)
def test_a_keyframe_that_the_duck_cannot_follow_is_named(tmp_path, frame, cause):
    (path := tmp_path / "duck.yaml").write_text(f"wag: {{summary: Wag., frames: [{frame}]}}")
    with pytest.raises(BiddableError, match=cause):
        load_gestures(path)

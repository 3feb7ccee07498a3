import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.robots.go2.posture import PostureFilter, Sample

STAND = Sample(mode=0, error_code=1013, progress=0, height=0.32, roll=0, pitch=0)


def read(samples, controller="mcf"):
    posture = PostureFilter()
    return [posture.update(sample, controller) for sample in samples]


@pytest.mark.parametrize(
    ("controller", "fields", "expected"),
    [
        ("mcf", {"error_code": 100}, ("standing", "ready")),
        ("mcf", {"error_code": 1002}, ("standing", "locked")),
        ("mcf", {"error_code": 2006, "height": 0.07}, ("lying", "ready")),
        ("mcf", {"error_code": 1001, "height": 0.07}, ("lying", "limp")),
        ("mcf", {"error_code": 1001}, ("unknown", "ready")),
        ("mcf", {"error_code": 1007, "pitch": -1.1}, ("sitting", "ready")),
        ("mcf", {"error_code": 1007, "roll": 1.5}, ("fallen", "ready")),
        ("mcf", {"error_code": 2012, "pitch": 3.0}, ("busy", "ready")),
        ("mcf", {"error_code": 2011}, ("unknown", "ready")),
        ("mcf", {"error_code": 0}, ("unknown", "ready")),
        ("mcf", {"height": 0.18}, ("unknown", "ready")),
        ("normal", {"error_code": 0, "mode": 1}, ("standing", "ready")),
        ("normal", {"error_code": 0, "mode": 1, "progress": 1}, ("busy", "ready")),
        ("ai", {"error_code": 0, "mode": 5, "height": 0.07}, ("lying", "ready")),
        ("ai", {"error_code": 0, "mode": 7, "height": 0.07}, ("lying", "limp")),
        ("normal", {"error_code": 100, "mode": 1}, ("unknown", "ready")),
        ("", {}, ("unknown", "ready")),
        (None, {}, ("standing", "ready")),
        (None, {"error_code": 0, "mode": 10}, ("sitting", "ready")),
    ],
)
def test_what_a_steady_state_means(controller, fields, expected):
    reading = read([STAND._replace(**fields)] * 10, controller)[-1]
    assert reading[:2] == expected
    assert bool(reading.detail) == (reading.posture == "unknown")


def test_a_rising_body_is_busy_until_it_is_steady():
    rising = [STAND._replace(height=0.1 + 0.005 * index) for index in range(44)]
    postures = [reading.posture for reading in read(rising + [STAND] * 5)]
    assert postures == ["busy"] * 48 + ["standing"]


def test_a_bobbing_walk_stays_a_stand():
    trot = [STAND._replace(height=0.3 + 0.02 * (index % 2)) for index in range(20)]
    assert {reading.posture for reading in read([STAND] * 5 + trot)[4:]} == {"standing"}


def test_a_tumble_that_ends_on_the_belly_is_still_a_fall():
    belly = STAND._replace(error_code=1001, height=0.07)
    assert read([STAND._replace(roll=2.0)] + [belly] * 10)[-1].posture == "fallen"


numbers = st.one_of(st.floats(), st.sampled_from([0.0, 0.07, 0.32]))
states = st.sampled_from([0, 7, 100, 1001, 1002, 1004, 1006, 1007, 1013, 1091, 2011])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.builds(Sample, st.integers(0, 14), states, st.just(0.0), numbers, numbers, numbers),
    st.sampled_from(["mcf", "normal", None, "", "next"]),
)
def test_one_sample_against_a_stand_is_enough_to_leave_it(sample, controller):
    posture = PostureFilter()
    for _ in range(10):
        posture.update(STAND, "mcf")
    if posture.update(sample, controller).posture in ("standing", "sitting", "lying"):
        assert all(map(math.isfinite, sample))
        assert sample.height > 0.25
        assert max(abs(sample.roll), abs(sample.pitch)) <= 1

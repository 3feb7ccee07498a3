import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.robots.duck.framing import Lines, decode, encode
from biddable.robots.duck.stream import StateStream

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)
LIMIT = 12
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)
streams = st.lists(st.sampled_from([b"\n", b"\r\n", b" ", b"a", b"\xff", b"x" * 7])).map(b"".join)


def chopped(data, cuts):
    edges = [0, *sorted(cut % (len(data) + 1) for cut in cuts), len(data)]
    return [data[a:b] for a, b in zip(edges, edges[1:], strict=False)]  # noqa: RUF007


@quick
@given(streams, st.lists(st.integers(0, 200)))
def test_lines_do_not_depend_on_how_the_bytes_arrive(data, cuts):
    whole = data.split(b"\n")[:-1]
    expected = [None if len(x) > LIMIT else x for x in whole if len(x) > LIMIT or x.strip()]
    lines = Lines(LIMIT)
    assert [line for piece in chopped(data, cuts) for line in lines.feed(piece)] == expected


@quick
@given(st.lists(json_values, max_size=3), st.binary(max_size=30), st.lists(st.integers(0, 500)))
def test_messages_survive_garbage_between_them(values, garbage, cuts):
    data = b"".join(garbage + b"\n" + encode(params=value) for value in values)
    lines = Lines(1 << 20)
    decoded = [decode(line) for piece in chopped(data, cuts) for line in lines.feed(piece)]
    assert [message["params"] for message in decoded if message] == values


@quick
@given(json_values)
def test_a_state_of_any_other_shape_is_named_and_not_believed(params):
    stream = StateStream()
    stream.take({"method": "robot.state", "params": params})
    assert stream.latest is None
    assert "no readable" in stream.problem


@pytest.mark.parametrize(
    "line",
    [
        b"[" * 100_000,
        b'{"jsonrpc":"2.0","t":NaN}',
        b'[{"jsonrpc":"2.0"}]',
        b"{}",
        b"\xff\xfe",
        b"7",
    ],
    ids=["deep", "nan", "batch", "no version", "not text", "number"],
)
def test_only_a_json_rpc_object_is_a_message(line):
    assert decode(line) is None


def test_nan_is_never_written():
    assert json.loads(encode(id=1)) == {"jsonrpc": "2.0", "id": 1}
    with pytest.raises(ValueError, match="not JSON compliant"):
        encode(params={"vx": math.nan})

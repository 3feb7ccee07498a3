import json
import subprocess
import sys

WITHOUT_ROS = (
    "import sys; sys.modules['rclpy'] = None; from biddable.cli.main import main; sys.exit(main())"
)


def understand(*words, stdin=b""):
    command = [sys.executable, "-c", WITHOUT_ROS, "understand", "--llm", "none", *words]
    return subprocess.run([*command, "similar_meaning:=false"], input=stdin, capture_output=True)


def test_each_line_gets_one_json_line():
    lines = ["walk forward half a metre", "", "とまれ", "好的", "no", "walk 99 metres", "don't sit"]
    finished = understand(stdin="\ufeff".encode() + "\r\n".join(lines).encode() + b"\n\xff")
    assert (finished.returncode, finished.stderr) == (0, b"")
    records = [json.loads(line) for line in finished.stdout.splitlines()]
    assert [record["text"] for record in records] == [*lines, "\ufffd"]
    assert all({"text", "route", "steps", "reply", "ms"} <= record.keys() for record in records)
    walk, blank, stop, yes, no, far, negated, _ = records
    assert (walk["route"], walk["steps"]) == (
        "phrase",
        [{"action": "walk", "args": {"distance": 0.5}}],
    )
    assert (stop["route"], stop["steps"]) == ("stop", [{"action": "stop", "args": {}}])
    assert (yes["answer"], no["answer"]) == ("yes", "no")
    assert "outside my limits" in far["reply"]
    assert [(each["route"], each["steps"]) for each in (blank, negated)] == [("none", [])] * 2


def test_a_bad_robot_or_recording_is_named(tmp_path):
    missing = str(tmp_path / "missing.wav")
    for words, cause in (
        (["--robot", "cat"], "unknown robot"),
        (["--audio", missing, "--robot", "duck"], missing),
    ):
        finished = understand(*words)
        assert (finished.returncode, finished.stdout) == (2, b"")
        assert cause in finished.stderr.decode()

import errno
import math
import os
import threading
from pathlib import Path

import pytest
from support.bench import calls, compiler, state, walk
from support.waiting import wait_for

from biddable.actions.state import Pose, RobotState
from biddable.audit.log import QUEUE_LENGTH, AuditLog, AuditSettings, log_files
from biddable.audit.records import EventRecord, SettingsRecord, VerdictRecord
from biddable.audit.replay import read_records, replay
from biddable.errors import BiddableError
from biddable.safety.limits import Limits
from biddable.safety.rules import Situation

FORMAT_1 = Path(__file__).parent / "format-1.jsonl"


def open_log(folder, **settings):
    return AuditLog(folder, SettingsRecord(robot="go2", limits=Limits()), AuditSettings(**settings))


def add_verdict(log, name, *actions, at=None):
    situation, asked = Situation(at or state(), Pose()), calls(*actions)
    verdict = compiler().judge(asked, situation, proposed=False)
    fields = {"id": name, "input": "test", "calls": asked, "proposed": False}
    log.add(lambda: VerdictRecord(situation=situation, verdict=verdict, **fields))


def ids(folder, damaged=None):
    records = read_records(folder, [] if damaged is None else damaged)
    return [record.id for record in records if record.type != "settings"]


def test_replay_lists_only_the_verdicts_that_change(tmp_path):
    log = open_log(tmp_path)
    add_verdict(log, "near", walk(1))
    add_verdict(log, "far", walk(3))
    add_verdict(log, "no state", "sit", at=RobotState())
    add_verdict(log, "not a number", walk(math.nan))
    log.close()
    assert (replay(tmp_path, {}).replayed, replay(tmp_path, {}).changes) == (4, [])
    changes = replay(tmp_path, {"fence_radius": 2}).changes
    assert [(record.id, verdict.rule) for record, verdict in changes] == [("far", "fence")]


def test_format_1_still_opens_whole():
    outcome = replay(FORMAT_1, {})
    assert (outcome.replayed, outcome.changes, outcome.damaged) == (3, [], [])
    kinds = {record.type for record in read_records(FORMAT_1, [])}
    assert kinds == {"settings", "verdict", "result", "event"}


def test_a_log_saved_on_windows_reads_the_same(tmp_path):
    copy = tmp_path / "copy.jsonl"
    copy.write_text("\n" + FORMAT_1.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert (replay(copy, {}).replayed, replay(copy, {}).damaged) == (3, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "No such file"),
        ("hello\n", "no audit records"),
        ('{"version": 2, "type": "event", "event": "stop"}', "newer release"),
    ],
)
def test_what_is_not_a_log_is_named(tmp_path, text, cause):
    if text:
        (tmp_path / "log").write_text(text)
    with pytest.raises(BiddableError, match=cause):
        replay(tmp_path / "log", {})


def test_a_torn_last_line_costs_no_other_record(tmp_path):
    log = open_log(tmp_path)
    add_verdict(log, "before", "sit")
    add_verdict(log, "torn", "sit")
    log.close()
    (file,) = log_files(tmp_path)
    os.truncate(file, file.stat().st_size - 30)
    log = open_log(tmp_path)
    add_verdict(log, "after", "sit")
    log.close()
    damaged = []
    assert (ids(tmp_path, damaged), damaged) == (["before", "after"], [f"{file}:3"])


def test_rotation_keeps_the_newest_and_each_file_replays_alone(tmp_path):
    log = open_log(tmp_path, audit_file_size=10_000, audit_files=3)
    for number in range(100):
        add_verdict(log, str(number), "sit")
    log.close(30)
    kept = ids(tmp_path)
    assert kept == [str(number) for number in range(100 - len(kept), 100)]
    assert [replay(file, {}).replayed > 0 for file in log_files(tmp_path)] == [True] * 3


def test_a_full_disk_loses_no_earlier_record_and_the_gap_is_logged(tmp_path, monkeypatch):
    log = open_log(tmp_path)
    add_verdict(log, "before", "sit")
    wait_for(lambda: log_files(tmp_path) and ids(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_: open("/dev/full", "ab", buffering=0))  # noqa: PTH123, SIM115
        add_verdict(log, "lost", "sit")
        assert os.strerror(errno.ENOSPC) in wait_for(lambda: log.problem)
    add_verdict(log, "after", "sit")
    log.close(30)
    assert (ids(tmp_path), log.problem) == (["before", "", "after"], "")


def test_stop_always_works_a_stuck_disk_never_blocks_the_caller(tmp_path):
    log, disk = open_log(tmp_path), threading.Event()
    log.add(lambda: disk.wait() and EventRecord(event="stop"))
    for _ in range(QUEUE_LENGTH + 1):
        log.add(lambda: EventRecord(event="stop"))
    assert log.problem == "the disk is too slow"
    disk.set()
    wait_for(lambda: not log.problem)

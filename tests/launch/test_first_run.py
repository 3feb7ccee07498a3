"""What a first run shows, and what it keeps to itself."""

import os
import subprocess
import sys

from support.waiting import wait_for

from biddable.progress import reporting_growth


def test_a_download_reports_what_has_arrived(tmp_path, capsys):
    with reporting_growth(tmp_path / "model", "Downloading it", period=0.01):
        (tmp_path / "model/.partial").mkdir(parents=True)
        (tmp_path / "model/.partial/weights").write_bytes(bytes(3_000_000))
        wait_for(lambda: "Downloading it: 3 MB so far" in capsys.readouterr().err, "a report")


def test_libraries_are_told_to_send_no_telemetry():
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    script = "import biddable, os; os.execlp('printenv', 'printenv', 'ORT_DISABLE_TELEMETRY')"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"1\n"

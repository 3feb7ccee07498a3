"""Runs checks side by side, each in a process, since a sick driver can hang or crash."""

import math
import os
import signal
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing import get_context

from biddable.doctor.finding import Check, Finding, fail


def run_checks(checks: Sequence[Check]) -> Iterator[Finding]:
    """In the order of `checks`. Call it before this process has threads."""
    with ExitStack() as stack:
        for examination in [_Examination(check, stack) for check in checks]:
            yield from examination.findings()


class _Examination:
    def __init__(self, check: Check, stack: ExitStack) -> None:
        self._check = check
        self._deadline = time.monotonic() + check.seconds
        # Sound and DDS libraries print a good deal, which matters only if they crash.
        self._noise = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        context = get_context("fork")
        self._results, self._outlet = context.Pipe(duplex=False)
        self._process = context.Process(target=self._examine)
        self._process.start()
        self._outlet.close()
        stack.callback(self._end)

    def findings(self) -> Iterator[Finding]:
        subject = self._check.subject
        try:
            while self._results.poll(self._patience()):
                if (finding := self._results.recv()) is None:
                    return
                yield finding
        except EOFError:
            self._noise.seek(0)
            said = self._noise.read().decode(errors="replace").strip().rpartition("\n")[2]
            yield fail(
                subject, f"the check crashed: {said or 'it gave no message'}", self._check.advice
            )
        else:
            cause = f"no answer within {self._check.seconds:g} s"
            yield fail(subject, cause, "reconnect or restart it, and check this machine's load")

    def _patience(self) -> float | None:
        return None if math.isinf(self._deadline) else max(0.0, self._deadline - time.monotonic())

    def _examine(self) -> None:
        # A group of its own, so that whatever it starts ends with it.
        os.setpgid(0, 0)
        for descriptor in (1, 2):
            os.dup2(self._noise.fileno(), descriptor)
        try:
            for finding in self._check.examine():
                self._outlet.send(finding)
        except Exception as error:  # Such as a dependency that cannot be imported.
            cause = f"{type(error).__name__}: {error}"
            self._outlet.send(fail(self._check.subject, cause, self._check.advice))
        self._outlet.send(None)
        # Native threads do not survive an orderly exit.
        os._exit(0)

    def _end(self) -> None:
        assert self._process.pid
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self._results.close()

"""Runs logged requests through today's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from biddable.actions.plan import Verdict
from biddable.audit.log import log_files
from biddable.audit.records import RECORD, Record, SettingsRecord, VerdictRecord
from biddable.errors import BiddableError
from biddable.robots.registry import load_robot
from biddable.safety.compiler import Compiler
from biddable.safety.limits import Limits
from biddable.settings import validate

# These verdicts come from a token, a person or a goal's end, not from the rules.
NOT_RULES = ("superseded", "expired", "confirmed", "no_goal")


@dataclass
class Replay:
    replayed: int = 0
    changes: list[tuple[VerdictRecord, Verdict]] = field(default_factory=list)
    # FILE:LINE of each line that is not a whole record.
    damaged: list[str] = field(default_factory=list)


def replay(log: Path, overrides: Mapping[str, object]) -> Replay:
    """`log` is a file or a folder. `overrides` replace the limits that were logged."""
    outcome = Replay()
    compiler = None
    for record in read_records(log, outcome.damaged):
        if isinstance(record, SettingsRecord):
            limits = validate(Limits, {**record.limits.model_dump(), **overrides})
            compiler = Compiler(load_robot(record.robot).catalogue, limits)
        elif isinstance(record, VerdictRecord) and record.verdict.rule not in NOT_RULES:
            if compiler is None:
                raise BiddableError(f"{log} lacks the settings record that opens an audit log")
            verdict = compiler.judge(
                record.calls, record.situation, proposed=record.proposed, contract=record.contract
            )
            outcome.replayed += 1
            if _gist(verdict) != _gist(record.verdict):
                outcome.changes.append((record, verdict))
    if compiler is None:
        raise BiddableError(f"{log} holds no audit records")
    return outcome


def read_records(log: Path, damaged: list[str]) -> Iterator[Record]:
    for path in log_files(log) if log.is_dir() else [log]:
        try:
            lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        except OSError as error:
            raise BiddableError(f"cannot read {path}: {error.strerror}") from None
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    yield RECORD.validate_json(line)
            except ValidationError as error:
                if any("version" in problem["loc"] for problem in error.errors()):
                    raise BiddableError(f"{path}:{number} is from a newer release") from None
                damaged.append(f"{path}:{number}")


def _gist(verdict: Verdict) -> object:
    """What must match. The wording of a reason may change freely."""
    return verdict.decision, verdict.rule, verdict.steps, verdict.risk, verdict.contract

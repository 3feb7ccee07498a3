"""Goal files and model answers for tests."""

import json

from support.model_server import Play

SOURCE = """\
version: 1
goal: Turn on the spot
success: acted
allow: [turn, walk]
ask: [sit]
budget:
  steps: 5
  seconds: 60
  metres: 1
  model_calls: 3
script:
  - act: {action: turn, amounts: [10]}
"""


def source(script=None, **changes):
    """SOURCE with other values. JSON is YAML."""
    lines = SOURCE.splitlines()[:-2]
    for key, value in changes.items():
        lines = [
            f"{line.partition(':')[0]}: {value}" if line.strip().startswith(f"{key}:") else line
            for line in lines
        ]
    return "\n".join([*lines, f"script: {json.dumps(script or [])}\n"])


def calls(tool, **arguments):
    return Play(calls=[(tool, arguments)])


def assesses(success="acted", possible="yes", **needs):
    return calls("assess", success=success, possible=possible, **needs)


def finishes(success=True, report=""):
    return calls("finish", success=success, report=report)

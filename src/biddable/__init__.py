"""Talk to a legged robot, through a safety compiler."""

import os

# These libraries report to their makers unless told not to. Child processes inherit the choice.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

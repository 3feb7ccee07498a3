"""Whether the compiler would let a robot in this state move."""

from collections.abc import Iterator

from biddable.actions.state import RobotState
from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.graph.description import Choices
from biddable.safety.compiler import Compiler
from biddable.safety.limits import Limits
from biddable.safety.rules import RefusalError


def judge_state(state: RobotState, choices: Choices) -> Iterator[Finding]:
    limits = choices.settings(Limits)
    try:
        Compiler(choices.robot.catalogue, limits).rules.measured(state)
    except RefusalError as refusal:
        yield fail("state", state.detail or refusal.reason, "restart the robot on level ground")
        return
    posture = state.posture + ("" if state.readiness == "ready" else f" and {state.readiness}")
    summary = f"{posture}, battery {state.battery:.0f}%, motors {state.motor_temperature:.0f} C"
    if state.battery <= limits.battery_critical:
        yield fail("state", f"{summary}: the battery is too low to walk", "charge it")
    elif state.motor_temperature >= limits.max_motor_temperature:
        yield fail("state", f"{summary}: a motor is too hot", "let it cool")
    elif state.posture == "unknown":
        yield fail("state", f"{summary}: {state.detail}", "restart the robot on level ground")
    elif state.posture == "fallen":
        yield fail("state", f"{summary}: it has fallen", "set it back on its feet")
    elif state.battery <= limits.battery_low:
        yield warn("state", f"{summary}: the battery is too low for tricks", "charge it")
    elif state.stance in ("limp", "locked"):
        cause = state.detail or "it will not walk as it is"
        yield warn("state", f"{summary}: {cause}", "with the graph up: biddable do stand up")
    elif state.detail:
        yield warn("state", f"{summary}: {state.detail}", "see to that before you command it")
    else:
        yield ok("state", summary)

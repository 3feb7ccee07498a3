"""The Go2's return codes, as sentences."""

IGNORED = -1
NO_REPLY = 3104
NOT_IMPLEMENTED = 3203
BAD_PARAMETER = 3204
OVERTIME = 4201
WRONG_POSTURE = 4206

_NOT_STARTED = "the robot's motion controller has not finished starting"
_MEANINGS = {
    IGNORED: "the robot ignored the command, as it does in the wrong posture",
    3001: "the call failed for an unknown reason",
    3102: "nothing is listening for the request: the service is off or the link is down",
    3103: "the client does not know this call",
    NO_REPLY: "the robot did not answer in time, and may still have acted",
    3105: "the robot answered a different call",
    3106: "the robot's answer could not be read",
    3107: "the lease is not valid",
    3201: "the robot could not send its answer",
    3202: "the robot's service had an internal error",
    NOT_IMPLEMENTED: "this firmware does not have that call",
    BAD_PARAMETER: "the robot rejected the call's parameters",
    3205: "another program holds the robot's lease",
    3206: "the lease does not exist",
    3207: "another program holds the robot's lease",
    4101: "the trajectory has the wrong number of points",
    OVERTIME: "the motion did not finish in time",
    4202: _NOT_STARTED,
    4205: _NOT_STARTED,
    WRONG_POSTURE: "the robot's posture does not suit that gesture",
    5201: "the robot could not switch that service",
    5202: "that service is protected",
    7001: "the motion switcher rejected the call's parameters",
    7002: "the motion switcher is busy",
    7003: "the motion switcher got a bad event",
    7004: "the motion switcher does not know that controller",
    7005: "the motion switcher got a bad command",
    7006: "the motion switcher could not check the controller",
    7007: "the motion switcher could not select the controller",
    7008: "the motion switcher could not release the controller",
    7009: "the motion switcher could not save its setting",
}


def describe(code: int) -> str:
    return f"{_MEANINGS.get(code, 'the robot gave an undocumented error')} (code {code})"

"""The Go2's topics and calls. An id means nothing without its service."""

from typing import NamedTuple

from unitree_sdk2py.go2.obstacles_avoid import obstacles_avoid_api as avoid
from unitree_sdk2py.go2.sport import sport_api as sport
from unitree_sdk2py.go2.video import video_api as video
from unitree_sdk2py.go2.vui import vui_api as vui

SPORT: str = sport.SPORT_SERVICE_NAME
AVOID: str = avoid.OBSTACLES_AVOID_SERVICE_NAME
VIDEO: str = video.VIDEO_SERVICE_NAME
VUI: str = vui.VUI_SERVICE_NAME
SWITCHER = "motion_switcher"

# The 20 Hz copies. Decoding the 500 Hz originals would take half a core.
SPORT_STATE = "rt/lf/sportmodestate"
LOW_STATE = "rt/lf/lowstate"
REMOTE = "rt/wirelesscontroller"

JOINTS = tuple(
    f"{leg}_{joint}_joint" for leg in ("FR", "FL", "RR", "RL") for joint in ("hip", "thigh", "calf")
)


class Api(NamedTuple):
    service: str
    id: int
    answered: bool = True


STOP_MOVE = Api(SPORT, sport.SPORT_API_ID_STOPMOVE)
MOVE = Api(SPORT, sport.SPORT_API_ID_MOVE, answered=False)
SPORT_VERSION = Api(SPORT, 1)
# By the name of the action that sends it.
ACTIONS = {
    "damp": Api(SPORT, sport.SPORT_API_ID_DAMP),
    "balance_stand": Api(SPORT, sport.SPORT_API_ID_BALANCESTAND),
    "stand_up": Api(SPORT, sport.SPORT_API_ID_STANDUP),
    "stand_down": Api(SPORT, sport.SPORT_API_ID_STANDDOWN),
    "recovery_stand": Api(SPORT, sport.SPORT_API_ID_RECOVERYSTAND),
    "euler": Api(SPORT, sport.SPORT_API_ID_EULER),
    "sit": Api(SPORT, sport.SPORT_API_ID_SIT),
    "rise_sit": Api(SPORT, sport.SPORT_API_ID_RISESIT),
    "speed_level": Api(SPORT, sport.SPORT_API_ID_SPEEDLEVEL),
    "hello": Api(SPORT, sport.SPORT_API_ID_HELLO),
    "stretch": Api(SPORT, sport.SPORT_API_ID_STRETCH),
    "dance1": Api(SPORT, sport.SPORT_API_ID_DANCE1),
    "dance2": Api(SPORT, sport.SPORT_API_ID_DANCE2),
    "pose": Api(SPORT, sport.SPORT_API_ID_POSE),
    "scrape": Api(SPORT, sport.SPORT_API_ID_SCRAPE),
    "front_flip": Api(SPORT, sport.SPORT_API_ID_FRONTFLIP),
    "front_jump": Api(SPORT, sport.SPORT_API_ID_FRONTJUMP),
    "front_pounce": Api(SPORT, sport.SPORT_API_ID_FRONTPOUNCE),
    # Dropped from the SDK, but firmware before 1.1.6 has it.
    "wiggle_hips": Api(SPORT, 1033),
    "heart": Api(SPORT, sport.SPORT_API_ID_HEART),
}

AVOID_SWITCH = Api(AVOID, avoid.OBSTACLES_AVOID_API_ID_SWITCH_SET)
AVOID_MOVE = Api(AVOID, avoid.OBSTACLES_AVOID_API_ID_MOVE, answered=False)
AVOID_CONTROL = Api(AVOID, avoid.OBSTACLES_AVOID_API_ID_USE_REMOTE_COMMAND_FROM_API)
CHECK_MODE = Api(SWITCHER, 1001)
# Not in the SDK: this is the call that Unitree's phone app makes.
SET_COLOUR = Api(VUI, 1007)
GET_IMAGE = Api(VIDEO, video.VIDEO_API_ID_GETIMAGESAMPLE)

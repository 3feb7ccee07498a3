"""robotd's answers and its state frame."""

import math
import time
from typing import Any

from biddable.actions.state import Pose, Velocity, wrap_angle
from biddable.robots.duck.gestures import Head
from biddable.robots.duck.messages import BEAK_JOINT
from biddable.sim.duck import params as p
from biddable.sim.duck.body import EYE, Lean, quaternion
from biddable.sim.duck.controller import REFLEX, TICK, Controller

Json = dict[str, Any]
ACCEPTED: Json = {"accepted": True}
EMPTY_VOLTS, FULL_VOLTS = 6.6, 8.2
NECK_REACH = Head(1.1, 1.1, math.radians(170), 0.31)
_SLOT_OF = {"sit_toggle": "sitstand", "ground_pick": "ground_pick"}


def _refused(reason: str) -> Json:
    return {"accepted": False, "reason": reason}


def _sensor_frames(head: Head) -> Json:
    w, x, y, z = facing = quaternion(head.head_yaw, head.head_pitch, head.head_roll)
    # The same, turned to OpenCV's axes: right, down, forward.
    optical = (w + x - y + z, x - w - y - z, w + x + y - z, x - w + y + z)
    return {
        "camera": {"pos": EYE, "quat": [round(part / 2, 5) for part in optical]},
        "tof": {"pos": EYE, "quat": [round(part, 5) for part in facing]},
    }


class Daemon:
    def __init__(
        self, controller: Controller, skills: tuple[str, ...], api_version: int, battery: float
    ) -> None:
        self._controller = controller
        self._api_version = api_version
        self._started = time.monotonic()
        self.skills = list(skills)
        self.battery = battery
        self.motor_temperature = 38.0
        self.unhealthy = ""
        self.nan_state = False
        self.odometry_error = Pose()

    def answer(self, method: str, params: p.Params | None) -> Json:
        controller = self._controller
        match params:
            case p.Hello():
                return {"api_version": self._api_version, "daemon_version": "sim", "revision": None}
            case p.Subscribe():
                return {**ACCEPTED, **self._slots(), "skills": self._listed_skills()}
            case p.Move(vx=vx, vy=vy, vyaw=vyaw):
                controller.move(Velocity(vx, vy, vyaw))
            case p.HeadAngles():
                controller.steer(Head(**params.model_dump()))
            case p.Look():
                return self._look(params)
            case p.BodyPose(z=z, roll=roll, pitch=pitch, active=active):
                controller.lean = Lean(z, roll, pitch) if active else None
            case p.Mouth(open=opening):
                controller.beak = min(1.0, max(0.0, opening))
            case p.Do(skill=skill):
                return self._do(skill)
            case p.Enable(on=on, toggle=toggle):
                controller.enabled = not controller.enabled if toggle else on
                if controller.enabled and not controller.powered:
                    controller.power_up()
                return {**ACCEPTED, "reason": f"policy {'on' if controller.enabled else 'off'}"}
            case p.SetMode(mode=mode) if mode != "walk":
                return _refused(f"this simulator has no {mode} mode")
            case p.Flashlight() | p.Toy():
                return _refused("not available on this robot")
            case _:
                return self._answer_plain(method)
        return ACCEPTED

    def frame(self) -> Json:
        controller = self._controller
        sensed = controller.sensed
        joints = [round(angle, 4) for angle in sensed.joints]
        joints[BEAK_JOINT] = round(math.radians(35 * controller.beak - 5), 4)
        limp = controller.label == REFLEX[0]
        move: Json = {"requested": controller.twist, "applied": controller.applied}
        if controller.expired:
            move["limited_by"] = ["deadman"]
        x, y = sensed.pose.x + self.odometry_error.x, sensed.pose.y + self.odometry_error.y
        return {
            "t": time.monotonic() - self._started,
            "t_ns": time.monotonic_ns(),
            "move": move,
            "head": controller.head,
            "policy": controller.label,
            "safety": {
                "fallen": controller.fallen,
                "limp": limp,
                "gravity": self._measured(*sensed.gravity),
                "gain": 50 if limp else 200,
                "picked_up": controller.lifted,
            },
            "loop": {"hz": 1 / TICK, "missed": 0},
            "joints": joints,
            "targets": joints,
            "odom": {
                "position": self._measured(x, y, sensed.height),
                "yaw": self._measured(wrap_angle(sensed.pose.yaw))[0],
            },
            "imu": {
                "gyro": self._measured(*sensed.gyro),
                "quat": self._measured(*quaternion(sensed.pose.yaw, sensed.pitch, sensed.roll)),
            },
            "frames": _sensor_frames(sensed.head),
        }

    def _measured(self, *values: float) -> list[float | None]:
        # JSON has no NaN, so the real daemon's serialiser writes null.
        return [None if self.nan_state else round(value, 5) for value in values]

    def _answer_plain(self, method: str) -> Json:
        controller = self._controller
        if method == "robot.health":
            return self._health()
        if method == "robot.policies":
            return self._policies()
        if method == "robot.mode":
            return {"mode": "walk"}
        if method == "robot.stop":
            controller.move(Velocity())
        elif method == "robot.init":
            controller.power_up()
        elif method in p.CUT_TORQUE:
            controller.cut_torque()
        return ACCEPTED

    def _do(self, skill: str) -> Json:
        if not self._controller.enabled:
            return _refused("the policy is not driving: enable it first")
        if not self._controller.homed:
            return _refused("still ramping to the home pose")
        if skill not in self.skills:
            return _refused(f"no skill named {skill!r}; this robot has {', '.join(self.skills)}")
        self._controller.queued = skill
        return ACCEPTED

    def _look(self, point: p.Look) -> Json:
        down = math.atan2(EYE[2] - point.z, math.hypot(point.x, point.y))
        wanted = Head(point.neck_pitch, down, math.atan2(point.y, point.x))
        head = Head(*(max(-top, min(top, v)) for v, top in zip(wanted, NECK_REACH, strict=True)))
        self._controller.steer(head)
        return {"head": head._asdict(), "clamped": head != wanted}

    def _slots(self) -> dict[str, str]:
        slots = ["walk", *(slot for skill, slot in _SLOT_OF.items() if skill in self.skills)]
        return {slot: f"simulated_{slot}.onnx" for slot in slots}

    def _listed_skills(self) -> list[str]:
        return [skill for skill in self.skills if skill not in _SLOT_OF]

    def _policies(self) -> Json:
        return {
            "mode": "walk",
            # The switch in the configuration, which robot.enable does not change.
            "enabled": True,
            "slots": [
                {"slot": slot, "path": path, "origin": "local", "overridden": False, "error": None}
                for slot, path in self._slots().items()
            ],
            "skills": self._listed_skills(),
            "homed": self._controller.homed,
            "sitting": self._controller.seated,
        }

    def _health(self) -> Json:
        volts = EMPTY_VOLTS + (FULL_VOLTS - EMPTY_VOLTS) * self.battery / 100
        charge = {"volts": volts, "percent": self.battery}
        heat = self.motor_temperature if math.isfinite(self.motor_temperature) else None
        return {
            "healthy": not self.unhealthy,
            **({"reason": self.unhealthy} if self.unhealthy else {}),
            **({"battery": charge} if math.isfinite(volts) else {}),
            "motors": {"hottest": "left_knee", "max_c": heat, "mean_c": heat},
            "control_loop": {
                "target_hz": 1 / TICK,
                "achieved_hz": 1 / TICK,
                "ticks": int(self._controller.time / TICK),
                "missed": 0,
                "last_tick_age_ms": 0,
            },
            "bus": {"consecutive_errors": 0, "startup_failures": 0},
            "imu": {"ready": True, "stale_blocks": 0, "consecutive_stale_blocks": 0},
        }

"""The owner's safety settings. They cannot change while the compiler runs."""

from typing import Literal

from pydantic import Field

from biddable.actions.contract import Budget
from biddable.actions.state import Velocity
from biddable.settings import Settings


class Limits(Settings):
    allow_high_risk: bool = Field(
        False, description="Allow flips, jumps and pounces, each after a typed or clicked yes."
    )
    trust: bool = Field(False, description="Run a model's routine choices without asking.")
    confirm: Literal["auto", "always"] = Field(
        "auto", description="always: ask before every action. auto: ask as its risk demands."
    )
    disabled_actions: list[str] = Field([], description="Actions to take off the allow-list.")

    battery_critical: float = Field(
        10.0, ge=5, le=100, description="At or below this percent, only changes of posture."
    )
    battery_low: float = Field(
        20.0, ge=5, le=100, description="At or below this percent, nothing high-energy."
    )
    battery_substitute: float = Field(
        30.0, ge=5, le=100, description="At or below this percent, a dance is offered for a flip."
    )
    max_motor_temperature: float = Field(
        70.0, ge=30, le=90, description="From this many degrees Celsius, it may only lie down."
    )
    max_tilt: float = Field(
        0.6, ge=0.1, le=1.0, description="Past this roll or pitch in rad, it may only lie down."
    )

    max_speed: float = Field(0.4, ge=0.1, le=0.6, description="Walking speed limit, in m/s.")
    max_turn_rate: float = Field(1.0, ge=0.2, le=1.0, description="Turning limit, in rad/s.")
    max_steps: int = Field(8, ge=1, le=32, description="Most actions asked for in one plan.")
    max_distance: float = Field(10.0, ge=0.1, le=50, description="Most metres walked in one plan.")
    max_angle: float = Field(12.6, ge=0.1, le=40, description="Most radians turned in one plan.")
    max_duration: float = Field(120.0, ge=1, le=600, description="Longest plan, in seconds.")
    fence_radius: float = Field(
        5.0, ge=0.2, le=100, description="Metres that it may go from where it was last put."
    )
    odometry_jump: float = Field(
        0.5, ge=0.1, le=2, description="Metres between two samples that count as a jump."
    )

    max_goal_steps: int = Field(200, ge=1, le=2000, description="Most actions in one goal.")
    max_goal_duration: float = Field(600.0, ge=1, le=3600, description="Longest goal, in seconds.")
    max_goal_distance: float = Field(30.0, ge=0, le=200, description="Most metres in one goal.")
    max_goal_model_calls: int = Field(30, ge=0, le=200, description="Most model calls in one goal.")
    allow_blind: bool = Field(False, description="Let a goal walk without live range data.")
    min_clearance: float = Field(
        0.25, ge=0.15, le=2, description="At or below this many metres ahead, a goal's walk halts."
    )

    state_timeout: float = Field(
        0.5, ge=0.2, le=2, description="Seconds after which the robot's state is unknown."
    )
    input_timeout: float = Field(
        1.0, ge=0.5, le=5, description="Seconds of silence after which an input counts as dead."
    )
    cmd_vel_timeout: float = Field(
        0.5, ge=0.1, le=1, description="Seconds after which a cmd_vel message stops counting."
    )
    confirm_timeout: float = Field(
        20.0, ge=1, le=120, description="Seconds that a question stays open. A goal's has twice."
    )
    request_timeout: float = Field(
        60.0, ge=1, le=300, description="Seconds from the start of speech or typing to the request."
    )

    @property
    def speed(self) -> Velocity:
        return Velocity(self.max_speed, self.max_speed, self.max_turn_rate)

    @property
    def goal_budget(self) -> Budget:
        return Budget(
            self.max_goal_steps,
            self.max_goal_duration,
            self.max_goal_distance,
            self.max_goal_model_calls,
        )

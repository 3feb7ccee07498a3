"""A robot's MuJoCo model, standing in the simulators' room."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from biddable.actions.state import Pose, Velocity
from biddable.errors import BiddableError
from biddable.sim.solids import Floats
from biddable.sim.world import World, rotation

CONTROL_PERIOD = 0.02
_SUBSTEPS = 4


class Scene:
    """The trunk is the body with the free joint. Arrays of joints follow the order given."""

    def __init__(
        self,
        path: Path,
        joints: Sequence[str],
        world: World,
        adapt: Callable[[Any], None] = lambda spec: None,
    ) -> None:
        """`adapt` may change the model's MjSpec before it is compiled."""
        try:
            spec = mujoco.MjSpec.from_string(path.read_text(encoding="utf-8-sig"))
            spec.modelfiledir = str(path.parent)
            adapt(spec)
            _furnish(spec, world)
            spec.option.timestep = CONTROL_PERIOD / _SUBSTEPS
            self.model = model = spec.compile()
            ids = [model.joint(name).id for name in joints]
            self.actuators = [model.actuator_trnid[:, 0].tolist().index(joint) for joint in ids]
            free = model.jnt_type.tolist().index(mujoco.mjtJoint.mjJNT_FREE)
        except (OSError, ValueError, KeyError) as error:
            raise BiddableError(f"cannot read the robot model {path}: {error}") from None
        self.data = mujoco.MjData(model)
        self._angles, self._rates = model.jnt_qposadr[ids], model.jnt_dofadr[ids]
        # Views into MuJoCo's state: position and quaternion; world velocity and body spin.
        self._trunk = self.data.qpos[model.jnt_qposadr[free] :][:7]
        self._trunk_rates = self.data.qvel[model.jnt_dofadr[free] :][:6]
        self._world = world
        self._owed = 0.0

    @property
    def angles(self) -> Floats:
        return np.asarray(self.data.qpos[self._angles])

    @property
    def rates(self) -> Floats:
        return np.asarray(self.data.qvel[self._rates])

    @property
    def gyro(self) -> Floats:
        return np.array(self._trunk_rates[3:])

    @property
    def axes(self) -> Floats:
        """The trunk's forward, left and up, as columns."""
        matrix = np.empty(9)
        mujoco.mju_quat2Mat(matrix, self._trunk[3:])
        return matrix.reshape(3, 3)

    @property
    def gravity(self) -> Floats:
        """Which way is down, in the trunk's frame."""
        return np.asarray(-self.axes[2])

    @property
    def height(self) -> float:
        return float(self._trunk[2])

    @property
    def pose(self) -> Pose:
        axes = self.axes
        x, y = self._trunk[:2].tolist()
        return Pose(x, y, math.atan2(axes[1, 0], axes[0, 0]))

    @property
    def tilt(self) -> tuple[float, float]:
        """Roll, and pitch with the nose down positive."""
        ahead, aside, above = self.axes[2]
        return math.atan2(aside, above), math.atan2(-ahead, math.hypot(aside, above))

    @property
    def velocity(self) -> Velocity:
        """Over the floor, in the frame of its heading."""
        x, y, _ = Pose(yaw=-self.pose.yaw).moved(Pose(*self._trunk_rates[:2].tolist()))
        return Velocity(x, y, float(self.axes[2] @ self.gyro))

    def ticks(self, seconds: float) -> range:
        """The control periods that are due, once `seconds` more have passed."""
        due, self._owed = divmod(self._owed + seconds + 1e-9, CONTROL_PERIOD)
        return range(int(due))

    def step(self, controls: ArrayLike) -> None:
        """One control period. The ball is the world's own: it is pushed, and pushes nothing."""
        x, y = self._trunk[:2].tolist()
        self.data.ctrl[self.actuators] = controls
        mujoco.mj_step(self.model, self.data, _SUBSTEPS)
        self._world.move(x, y, float(self._trunk[0] - x), float(self._trunk[1] - y))

    def place(
        self, pose: Pose, height: float, angles: ArrayLike, roll: float = 0.0, pitch: float = 0.0
    ) -> None:
        """Put it there at once, at rest."""
        self._trunk[:3] = pose.x, pose.y, height
        mujoco.mju_mat2Quat(self._trunk[3:], rotation(pose.yaw, pitch, roll).ravel())
        self.data.qpos[self._angles] = angles
        self.data.qvel[:] = 0
        mujoco.mj_kinematics(self.model, self.data)

    def push(self, velocity: Sequence[float], arm: float) -> None:
        """Add m/s in the trunk's frame, and tip it as if about a point `arm` metres below."""
        self._trunk_rates[:3] += self.axes @ velocity
        self._trunk_rates[3:] += np.cross((0, 0, 1), velocity) / arm


def _furnish(spec: Any, world: World) -> None:
    kinds = mujoco.mjtGeom
    spec.worldbody.add_geom(name="room floor", type=kinds.mjGEOM_PLANE, size=(0, 0, 1))
    for solid in world.layout.solids:
        box = solid.shape == "box"
        size = (solid.length, solid.width, solid.height) if box else (solid.length, solid.height, 0)
        spec.worldbody.add_geom(
            name=solid.name,
            type=kinds.mjGEOM_BOX if box else kinds.mjGEOM_CYLINDER,
            size=[side / 2 for side in size],
            pos=(solid.x, solid.y, solid.height / 2),
            quat=(math.cos(solid.yaw / 2), 0, 0, math.sin(solid.yaw / 2)),
        )

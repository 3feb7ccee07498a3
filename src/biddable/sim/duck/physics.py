"""A duck with weight: Pollen's MuJoCo model, run by Pollen's walking and standing policies."""

import math
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import mujoco
import numpy as np

from biddable.actions.state import Pose
from biddable.errors import BiddableError
from biddable.robots.duck.messages import BEAK_JOINT, HOME, JOINTS
from biddable.sim.duck.body import Drive, Placement, Sensed
from biddable.sim.duck.physics_files import HASHES, MODEL, STAND, WALK, fetch
from biddable.sim.physics.policy import Policy
from biddable.sim.physics.scene import Scene
from biddable.sim.solids import Floats
from biddable.sim.world import World

# The model has no beak.
MOTORS = JOINTS[:BEAK_JOINT] + JOINTS[BEAK_JOINT + 1 :]
REST = np.delete(HOME, BEAK_JOINT)
OBSERVATIONS = 61
# The standing policy runs while the twist is smaller than this.
STANDING_TWIST = 0.05
START_HEIGHT = 0.125
TRUNK_HALF_SIDE = 0.035
PUSH_HEIGHT = 0.08
STILL = 0.02


def _adapt(spec: Any) -> None:
    """Drop the meshes that are only for show, and give it a trunk to land on."""
    kept = {PurePath(name).stem for name in HASHES}
    for geom in [geom for geom in spec.geoms if geom.meshname and geom.meshname not in kept]:
        spec.delete(geom)
    for mesh in [mesh for mesh in spec.meshes if PurePath(mesh.file).stem not in kept]:
        spec.delete(mesh)
    if (trunk := spec.body("trunk_base")) is None:
        raise ValueError("it has no body named trunk_base")
    trunk.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=(TRUNK_HALF_SIDE,) * 3, mass=0)


class PhysicalBody:
    # Only the soles of Pollen's walking model meet the floor, so it cannot sit or roll.
    skills: tuple[str, ...] = ()

    def __init__(self, world: World, folder: str) -> None:
        files = fetch(folder)
        self._world = world
        self._scene = Scene(files / MODEL, MOTORS, world, _adapt)
        self._walk = Policy(files / WALK, OBSERVATIONS, len(MOTORS))
        self._stand = Policy(files / STAND, OBSERVATIONS, len(MOTORS))
        self._action: Floats = np.zeros(len(MOTORS))
        self._scene.place(Pose(), START_HEIGHT, REST)

    def place(self, placement: Placement) -> None:
        if placement == "standing":
            self._scene.place(self._scene.pose, START_HEIGHT, REST)
        elif placement == "fallen":
            self._scene.place(self._scene.pose, 2 * TRUNK_HALF_SIDE, REST, roll=math.pi / 2)
        else:
            raise BiddableError(f"with physics:=true the duck cannot be left {placement}")
        self._action[:] = 0

    def push(self, velocity: Sequence[float]) -> None:
        self._scene.push(velocity, PUSH_HEIGHT)

    def step(self, drive: Drive, seconds: float) -> Sensed:
        scene = self._scene
        for _ in scene.ticks(seconds):
            scene.step(self._targets(drive))
        self._world.step(seconds)
        x, y, z = scene.gyro.tolist()
        joints = tuple(np.insert(scene.angles, BEAK_JOINT, 0.0).tolist())
        moving = math.hypot(*scene.velocity[:2]) > STILL or abs(z) > 10 * STILL
        return Sensed(scene.pose, scene.height, *scene.tilt, (x, y, z), joints, moving)

    def observe(self, drive: Drive) -> Floats:
        scene = self._scene
        body = (scene.gyro, scene.gravity, scene.angles - REST, scene.rates, self._action)
        return np.concatenate((*body, drive.twist, drive.head, (0, 0, *drive.lean, 0)))

    def _targets(self, drive: Drive) -> Floats:
        if drive.label == "walk":
            policy = self._stand if math.hypot(*drive.twist) < STANDING_TWIST else self._walk
            self._action = policy(self.observe(drive))
            return np.asarray(REST + self._action)
        self._action[:] = 0
        # A servo that is aimed at where it is gives no torque.
        return REST if drive.powered and drive.label != "limp_fall" else self._scene.angles

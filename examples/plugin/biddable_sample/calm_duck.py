"""A robot. It borrows the duck's driver and simulator, and never rolls or dances."""

from dataclasses import replace

from biddable.actions.catalogue import Catalogue
from biddable.robots import duck

_DUCK = duck.ROBOT.catalogue
_ACTIONS = [action for action in _DUCK.motions if action.name not in ("roulade", "dance")]

ROBOT = replace(
    duck.ROBOT,
    catalogue=Catalogue("calm_duck", _ACTIONS, _DUCK.gait, _DUCK.rest, _DUCK.datasheet),
    bridge_node="calm_duck_bridge_node",
    bridge_module="biddable_sample.bridge",
)

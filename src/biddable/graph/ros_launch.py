"""The graph's description, as launch_ros actions."""

import difflib
from typing import Any

from launch import LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    GroupAction,
    OpaqueFunction,
    RegisterEventHandler,
    TimerAction,
)
from launch.event_handlers import OnShutdown
from launch_ros.actions import Node

from biddable.errors import BiddableError
from biddable.graph.description import MODE_DEFAULTS, Graph, Process, describe, refuse_unknown
from biddable.graph.interpreter import python_program
from biddable.graph.parts import Mode, all_fields
from biddable.graph.supervisor import RESPAWN_DELAY


def launch_description(mode: Mode) -> Any:
    declarations = [
        DeclareLaunchArgument(
            name,
            default_value=_shown(MODE_DEFAULTS[mode].get(name, field.default), field.is_required()),
            description=field.description,
        )
        for name, field in all_fields(mode).items()
        if name != "launch_id"
    ]
    # The defaults stay inside their group, so that they can neither override a parameter file
    # nor reach a second robot's launch file.
    return LaunchDescription(
        [GroupAction(declarations), OpaqueFunction(function=_start, args=[mode])]
    )


def _shown(default: object, required: bool) -> str:
    if required:
        return ""
    return str(default).lower() if isinstance(default, bool) else str(default)


def _start(context: Any, mode: Mode) -> list[Any]:
    given = context.launch_configurations
    known = all_fields(mode, given.get("robot", "go2"))
    # A launch file that includes ours has arguments of its own, so only near misses are errors.
    refuse_unknown([n for n in given if difflib.get_close_matches(n, known, cutoff=0.85)], known)
    graph = describe(mode, {name: value for name, value in given.items() if name in known})
    actions = _Actions(graph)
    return [
        RegisterEventHandler(OnShutdown(on_shutdown=lambda *_: graph.close())),
        *map(actions.run, [*graph.processes, graph.announcer]),
    ]


class _Actions:
    """A process that dies while starting ends the launch. Later, it is started again."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._started = False

    def run(self, process: Process) -> Any:
        options = {
            "output": "screen",
            # launch leaves its processes running when it is terminated or killed.
            "prefix": "setpriv --pdeathsig TERM",
            "additional_env": {**self._graph.environment, "PYTHONUNBUFFERED": "1"},
            "on_exit": lambda event, context: self._on_exit(process, event, context),
        }
        # A plug-in's bridge has no executable in this package.
        if process.is_node and process.module.startswith("biddable."):
            return Node(
                package="biddable",
                executable=process.name,
                exec_name=process.name,
                arguments=process.arguments,
                **options,
            )
        command = [python_program(), "-m", "biddable.graph.entry", process.module]
        return ExecuteProcess(cmd=[*command, *process.arguments], name=process.name, **options)

    def _on_exit(self, process: Process, event: Any, context: Any) -> Any:
        if context.is_shutdown:
            return None
        if process == self._graph.announcer and event.returncode == 0:
            self._started = True
            return None
        if not self._started:
            raise BiddableError(f"{process.name} could not start: its message is above")
        return TimerAction(period=RESPAWN_DELAY, actions=[self.run(process)])

"""Starts the whole graph, for a real robot. `--show-args` lists the arguments."""

from biddable.graph.interpreter import borrow_dependencies


def generate_launch_description():
    borrow_dependencies()
    from biddable.graph.ros_launch import launch_description

    return launch_description("hardware")

"""Starts the whole graph, for a real robot. `--show-args` lists the arguments."""

from biddable.nodes.ros_launch import launch_description


def generate_launch_description():
    return launch_description("hardware")

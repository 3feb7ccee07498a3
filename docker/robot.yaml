# The settings of a robot that starts by itself. Any launch argument may go here.
/**:
  ros__parameters:
    robot: go2
    # The interface that is wired to the Go2.
    network_interface: eth0

"""The cockpit: a web page on the robot, and the server behind it. It knows nothing of ROS."""

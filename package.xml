<?xml version="1.0"?>
<package format="3">
  <name>biddable</name>
  <version>0.1.0</version>
  <description>Talk to a legged robot in Japanese, Chinese or English, through a safety compiler.</description>
  <maintainer email="maintainers@biddable.example">Biddable maintainers</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>ament_cmake_python</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>

  <depend>builtin_interfaces</depend>
  <depend>geometry_msgs</depend>
  <depend>sensor_msgs</depend>

  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rosidl_default_runtime</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>

  <exec_depend>openssh-client</exec_depend>
  <exec_depend>portaudio19-dev</exec_depend>

  <!-- rosdep has no keys for most Python dependencies, or only for releases that are too old.
       scripts/setup installs them from requirements/ into a virtual environment, with these. -->
  <build_depend>cyclonedds</build_depend>
  <build_depend>python3-dev</build_depend>
  <build_depend>python3-venv</build_depend>
  <exec_depend>cyclonedds</exec_depend>

  <test_depend>ament_cmake_test</test_depend>
  <test_depend>ros2node</test_depend>
  <test_depend>ros2service</test_depend>
  <test_depend>ros2topic</test_depend>

  <member_of_group>rosidl_interface_packages</member_of_group>
  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>

# A wheel is built against the ROS wheels in pip's build environment, whose root is a ROS prefix.

set(Python3_EXECUTABLE ${Python_EXECUTABLE})
execute_process(
  COMMAND ${Python3_EXECUTABLE} -c
    "import ament_package, pathlib; print(pathlib.Path(ament_package.__file__).parents[4])"
  OUTPUT_VARIABLE ros_prefix
  OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
set(ENV{AMENT_PREFIX_PATH} ${ros_prefix})
list(PREPEND CMAKE_PREFIX_PATH ${ros_prefix})

# The prefix is the wheel's data folder, and the Python package belongs outside it.
file(RELATIVE_PATH PYTHON_INSTALL_DIR ${SKBUILD_DATA_DIR} ${SKBUILD_PLATLIB_DIR})
set(BUILD_TESTING OFF CACHE BOOL "")

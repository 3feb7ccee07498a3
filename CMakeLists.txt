cmake_minimum_required(VERSION 3.20)
project(biddable)

if(SKBUILD)
  include(cmake/wheel.cmake)
endif()

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(sensor_msgs REQUIRED)

file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces}
  DEPENDENCIES builtin_interfaces geometry_msgs sensor_msgs)

# The ROS wheels export include folders that exist only where they were built.
get_directory_property(imported_targets IMPORTED_TARGETS)
foreach(target IN LISTS imported_targets)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  if(folders)
    list(FILTER folders EXCLUDE REGEX "^/opt/python/")
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folders}")
  endif()
endforeach()

# rosidl exports NumPy's headers, which CMake forbids when the environment is inside the checkout.
set(python_support ${PROJECT_NAME}__rosidl_generator_py)
get_property(folders TARGET ${python_support} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
set_property(TARGET ${python_support}
  PROPERTY INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${folders}>")

# rosidl has made the Python package for msg and srv, and ament allows only one of that name,
# so the sources go in beside them.
set(python_package ${PYTHON_INSTALL_DIR}/${PROJECT_NAME})
set(no_bytecode PATTERN __pycache__ EXCLUDE PATTERN *.pyc EXCLUDE)
file(GLOB modules CONFIGURE_DEPENDS src/biddable/*.py src/biddable/*.pyi)
file(GLOB subpackages CONFIGURE_DEPENDS src/biddable/*/__init__.py)
list(TRANSFORM subpackages REPLACE "/__init__\\.py$" "")
install(FILES ${modules} DESTINATION ${python_package})
install(DIRECTORY ${subpackages} config DESTINATION ${python_package} ${no_bytecode})
install(DIRECTORY launch config DESTINATION share/${PROJECT_NAME} ${no_bytecode})

include(cmake/executables.cmake)

if(BUILD_TESTING)
  find_package(ament_cmake_test REQUIRED)
  set(result_file ${AMENT_TEST_RESULTS_DIR}/${PROJECT_NAME}/pytest.xunit.xml)
  # ament_add_pytest_test would fix the path, so that PYTEST_ADDOPTS could not choose files.
  ament_add_test(pytest
    COMMAND ${Python3_EXECUTABLE} -u -m pytest --junit-xml=${result_file}
    RESULT_FILE ${result_file}
    OUTPUT_FILE ${PROJECT_BINARY_DIR}/pytest.txt
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    TIMEOUT 3600
    ENV
      ORT_DISABLE_TELEMETRY=1
      ROS_DOMAIN_ID=59
      ROS_AUTOMATIC_DISCOVERY_RANGE=SYSTEM_DEFAULT
      FASTRTPS_DEFAULT_PROFILES_FILE=${PROJECT_SOURCE_DIR}/config/dds/fastdds_local.xml
      CYCLONEDDS_URI=file://${PROJECT_SOURCE_DIR}/config/dds/cyclonedds_local.xml)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()

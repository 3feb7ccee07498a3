# The `biddable` command and the programs that `ros2 run` and `ros2 launch` start.
#
# ROS's own tools run on the system's Python, while our dependencies are usually in a virtual
# environment. `interpreter` is the shell expression with which each program finds that one.

get_filename_component(python_bin ${Python3_EXECUTABLE} DIRECTORY)
if(SKBUILD)
  set(interpreter "\${0%/*}/../../bin/python3")
elseif(EXISTS ${python_bin}/../pyvenv.cfg)
  set(interpreter ${Python3_EXECUTABLE})
else()
  set(interpreter "\${VIRTUAL_ENV:-${python_bin}/..}/bin/python3")
endif()

function(install_python_program name destination arguments)
  set(program ${PROJECT_BINARY_DIR}/programs/${name})
  file(GENERATE OUTPUT ${program}
    CONTENT "#!/bin/sh\nexec \"${interpreter}\" ${arguments} \"$@\"\n"
    FILE_PERMISSIONS
      OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${program} DESTINATION ${destination})
endfunction()

install_python_program(python lib/${PROJECT_NAME} "")
file(GLOB node_files CONFIGURE_DEPENDS src/biddable/nodes/*_node.py)
list(FILTER node_files EXCLUDE REGEX "/graph_node\\.py$")  # the nodes' base class
foreach(node_file IN LISTS node_files)
  get_filename_component(node ${node_file} NAME_WE)
  install_python_program(${node} lib/${PROJECT_NAME}
    "-m biddable.graph.entry biddable.nodes.${node}")
endforeach()
if(NOT SKBUILD)  # a wheel's comes from pyproject.toml
  install_python_program(biddable bin "-m biddable.cli")
endif()

# The toolchain that tools/test_newest.sh installs from conda-forge. Headers and libraries are looked
# for nowhere else, so one that it lacks is an error and never the system's copy.
cmake_path(SET prefix NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../build-newest/toolchain")
set(CMAKE_CXX_COMPILER "${prefix}/bin/g++")
set(CMAKE_FIND_ROOT_PATH "${prefix}")
set(CMAKE_PREFIX_PATH "${prefix}")
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

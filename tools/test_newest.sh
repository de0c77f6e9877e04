#!/usr/bin/env bash
# usage: tools/test_newest.sh [CTEST ARGUMENTS]
# Builds build-newest/petri and the tests with conda-forge's newest compiler and libraries, and runs
# the tests. The toolchain stays in build-newest; remove that folder to get today's newest.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

source tools/packages.sh
prefix=$PWD/build-newest/toolchain

install_toolchain() {
  local wanted
  mapfile -t wanted < <(list_packages conda_forge)
  [[ $(cat "$prefix/petri-packages" 2>/dev/null) != "${wanted[*]}" ]] || return 0
  rm -rf build-newest
  conda_create "$prefix" "${wanted[@]}"
  echo "${wanted[*]}" >"$prefix/petri-packages"
}

# Only the C library may be the system's.
check_libraries() {
  local foreign
  foreign=$(ldd build-newest/petri | grep -F '=>' | grep -vF "=> $prefix/" |
    grep -vE '^\s*(lib(c|m|dl|rt|pthread|resolv)\.so|/lib.*/ld-)') || return 0
  echo "build-newest/petri loads libraries that are not conda-forge's:"$'\n'"$foreign"
  return 1
}

install_toolchain >&2
install_packages newest
unset CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH
PATH=$prefix/bin:$PATH
g++ --version | sed -n 1p
cmake --preset newest >/dev/null
cmake --build --preset newest --parallel "$(nproc)"
check_libraries >&2
ctest --preset newest --parallel "$(nproc)" "$@"

#!/usr/bin/env bash
# usage: tools/test.sh [debug|asan|tsan] [CTEST ARGUMENTS]
# Installs what is missing, builds the tests in build-test (or build-PRESET) and runs them.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

preset="test"
if [[ ${1-} =~ ^(debug|asan|tsan)$ ]]; then
  preset=$1
  shift
fi

source tools/packages.sh
install_packages build test
cmake --preset "$preset" >/dev/null
cmake --build --preset "$preset" --parallel "$(nproc)"

# GCC 12's sanitizers crash at random under the wider address randomisation of newer kernels.
launcher=()
if [[ $preset == ?san ]] && setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
"${launcher[@]}" ctest --preset "$preset" --parallel "$(nproc)" "$@"

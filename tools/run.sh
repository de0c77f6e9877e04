#!/usr/bin/env bash
# usage: tools/run.sh [PETRI ARGUMENTS]
# Installs what is missing, builds build/petri and starts it.
set -euo pipefail
root=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/..

# Standard input, standard output and the current folder are Petri's.
(
  cd "$root"
  source tools/packages.sh
  install_packages build
  [[ -x build/petri ]] || echo "Building Petri. This takes a few minutes, once."
  cmake --preset release >/dev/null
  cmake --build --preset release --parallel "$(nproc)" | sed '/Built target/d'
) >&2 </dev/null

exec "$root/build/petri" "$@"

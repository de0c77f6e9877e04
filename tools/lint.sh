#!/usr/bin/env bash
# usage: tools/lint.sh [LAYER...]
# Runs every static check. With layers, only clang-tidy, on source/LAYER and tests/LAYER.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

source tools/packages.sh
install_packages build test lint

failed=()
check() {
  echo "lint: $1" >&2
  "${@:2}" || failed+=("$1")
}

tidy() {
  cmake -B build-lint -DPETRI_TESTS=ON -DPETRI_UNITY=ON -DPETRI_UNITY_FILES=0 >/dev/null &&
    tools/tidy.py build-lint "$@"
}

if (($# == 0)); then
  shopt -s globstar nullglob
  check clang-format clang-format --dry-run --Werror {source,tests,tools}/**/*.{h,cpp}
  check shellcheck shellcheck --external-sources .ci/* {tests,tools}/**/*.{sh,bash}
  check pyflakes pyflakes3 {tests,tools}/**/*.py
  check mypy mypy --strict --cache-dir build-lint/mypy {tests,tools}/**/*.py
  check layers tools/check_layers.py
fi
check clang-tidy tidy "$@"

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi

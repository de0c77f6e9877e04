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

eslint() {
  install_node_packages &&
    cp tools/web/eslint.config.js build-web/npm &&
    build-web/npm/node_modules/.bin/eslint --config build-web/npm/eslint.config.js source tests tools
}

# The other systems' folders are in no build here, so they are checked against those systems' headers.
tidy_other_systems() {
  local options=(--quiet --header-filter 'source/.*/(web|windows)/')
  local flags=(-std=c++20 -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror -Isource)
  local web mingw=(/usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++)
  # Of this system's headers, only those of the libraries may be seen.
  mkdir -p build-lint/include
  ln -sfn /usr/include/fmt build-lint/include
  # Debian's SDL headers take their system from this file.
  mkdir -p build-lint/windows/SDL2
  printf '#define %s 1\n' STDC_HEADERS HAVE_STD{INT,LIB}_H HAVE_STRING_H SDL_VIDEO_DRIVER_WINDOWS SDL_DISABLE_IMMINTRIN_H \
    >build-lint/windows/SDL2/_real_SDL_config.h
  clang-tidy "${options[@]}" source/**/windows/*.cpp \
    -- "${flags[@]}" --target=x86_64-w64-mingw32 -DNOMINMAX -isystembuild-lint/windows -isystem/usr/include/SDL2 \
    -isystem"${mingw[0]}"{,/x86_64-w64-mingw32} -isystembuild-lint/include || return
  find_emscripten || return
  # Emscripten's headers need a later Clang than Debian 12's usual one.
  read -ra web < <(em++ -pthread --cflags 2>/dev/null)
  clang-tidy-19 "${options[@]}" source/**/web/*.cpp -- "${flags[@]}" \
    "${web[@]}" -Wno-unused-command-line-argument -DSDL_DISABLE_IMMINTRIN_H -isystembuild-lint/include \
    -isystem/usr/include/SDL2 "-idirafter/usr/include/$(gcc -print-multiarch)"
}

if (($# == 0)); then
  shopt -s globstar nullglob
  check clang-format clang-format --dry-run --Werror {source,tests,tools}/**/*.{h,cpp}
  check shellcheck shellcheck --external-sources .ci/* {tests,tools}/**/*.{sh,bash}
  check pyflakes pyflakes3 {tests,tools}/**/*.py
  check mypy mypy --strict --cache-dir build-lint/mypy {tests,tools}/**/*.py
  check eslint eslint
  check tsc build-web/npm/node_modules/.bin/tsc --project tools/web
  check "clang-tidy on other systems" tidy_other_systems
  check layers tools/check_layers.py
fi
check clang-tidy tidy "$@"

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi

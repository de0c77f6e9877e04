#!/usr/bin/env bash
# usage: tools/test_windows.sh [GOOGLETEST ARGUMENTS]
# Cross-builds the tests and runs them under Wine, and then draws a stroke in the window there.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
source tools/packages.sh

tools/build_windows.sh --tests
use_wine
# Wine is slow to start a program, so each holds a whole folder's tests.
failed=0
for tests in build-windows/petri/tests/*/*_tests.exe; do
  echo "== $tests"
  wine "$tests" --gtest_brief "$@" || failed=1
done
wineserver --wait # A Wine that began with no display could open no window.
tools/try_window.sh wine "$PWD/build-windows/petri/petri-play.exe"
exit "$failed"

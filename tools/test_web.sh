#!/usr/bin/env bash
# usage: tools/test_web.sh [--speed | NAME...]
# Plays the site in Chromium, Firefox and WebKit, and leaves screenshots in build-web/screenshots. Names pick
# files of tests/web. With --speed it times the site instead.
# $PETRI_SITE and $PETRI name those two, or else they are built.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
source tools/packages.sh

[[ -v PETRI_SITE ]] || tools/build_web.sh
[[ -v PETRI ]] || tools/run.sh --version
install_packages web_test
install_node_packages
export PETRI_SITE=${PETRI_SITE-build-web/site} PETRI=${PETRI-build/petri} PETRI_SCREENSHOTS=build-web/screenshots
if [[ ${1-} == --speed ]]; then
  node tests/web/speed.js
  node tests/web/pauses.js
else
  for name in "${@:-*}"; do
    # shellcheck disable=SC2206 # With no names it is a pattern.
    files+=(tests/web/$name.test.js)
  done
  for tests in "${files[@]}"; do
    node --test-reporter spec "$tests" || failed=1
  done
  [[ ! -v failed ]]
fi

#!/usr/bin/env bash
# usage: tools/fuzz/run.sh [SECONDS] [DRIVER...]
# Builds the libFuzzer drivers with AddressSanitizer and UndefinedBehaviorSanitizer in build-fuzz,
# and runs each (by default all, for 600 seconds), $JOBS at a time.
# What a run learns stays in build-fuzz/corpus for the next; a finding goes to build-fuzz/findings.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../.."

source tools/packages.sh
install_packages build test fuzz

fuzz() {
  local seconds=$1 driver=$2 outcome=clean times
  local log=build-fuzz/$driver.log TIMEFORMAT='%0R s wall, %0U s user, %0S s system'
  mkdir -p "build-fuzz/corpus/$driver" build-fuzz/findings
  times=$({ time "build-fuzz/fuzz/fuzz_$driver" -max_total_time="$seconds" -max_len=1024 \
    -print_final_stats=1 -artifact_prefix="build-fuzz/findings/$driver-" \
    "build-fuzz/corpus/$driver" "tools/fuzz/samples/$driver" &>"$log"; } 2>&1) ||
    outcome="FAILED, see $log"
  echo "$driver: $(sed -n 's/.*executed_units: *//p' "$log") inputs, $times: $outcome"
  [[ $outcome == clean ]]
}
export -f fuzz

seconds=${1:-600}
drivers=("${@:2}")
((${#drivers[@]} > 0)) || mapfile -t drivers < <(ls tools/fuzz/samples)

CXX=clang++ cmake -B build-fuzz -G Ninja -DPETRI_TESTS=ON -DPETRI_FUZZ=ON \
  -DPETRI_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=Fuzz \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link" >/dev/null
cmake --build build-fuzz --parallel "${JOBS:-$(nproc)}" --target "${drivers[@]/#/fuzz_}" >&2
printf '%s\n' "${drivers[@]}" |
  xargs --max-procs "${JOBS:-$(nproc)}" --max-args 1 bash -c 'fuzz "$@"' fuzz "$seconds"

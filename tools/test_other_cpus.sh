#!/usr/bin/env bash
# usage: tools/test_other_cpus.sh [sse2] [aarch64]
# On x86-64 Debian, checks under qemu-user that other CPUs give the same cells. By default, both:
#   sse2     the release binary (or $PETRI) on a CPU with nothing newer, beside the same run here
#   aarch64  the engine suite, cross-built in build-aarch64
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
source tools/packages.sh

check_sse2() {
  local petri=${PETRI:-build/petri} old_cpu=(qemu-x86_64 -cpu qemu64) here there words
  [[ -v PETRI ]] || tools/run.sh --version
  "${old_cpu[@]}" "$petri" --version
  local soup="--size 301x203 --random 0.37 --seed 7 --gens 100"
  local cases=(
    "$soup --engine byte"
    "$soup --engine packed"
    "$soup --engine packed --edges dead --rule B36/S23"
    "$soup --engine byte --rule B2/S/C3"
    "$soup --engine byte --rule B2-a/S12"
    "- --gens 1200 --engine packed"
    "- --gens 2^20 --engine hashlife"
    "- --gens 2^20"
  )
  for arguments in "${cases[@]}"; do
    read -ra words <<<"$arguments"
    # On standard input is the R-pentomino.
    here=$("$petri" run "${words[@]}" -o - <<<$'.OO\nOO.\n.O.')
    there=$("${old_cpu[@]}" "$petri" run "${words[@]}" -o - <<<$'.OO\nOO.\n.O.')
    [[ $here == "$there" ]] || { echo "other cells: petri run $arguments" && return 1; }
    echo "same cells: petri run $arguments"
  done
}

# Installed beside the machine's own, the arm64 packages could replace or remove them. So apt works
# on lists of its own here, and the packages are only unpacked.
unpack_arm64_libraries() {
  local root=$1 work=$1.apt package
  local options=(-o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State=$work" -o Dir::State::status=/dev/null -o "Dir::Cache=$work")
  rm -rf "$work"
  mkdir -p "$work/lists/partial"
  apt-get -qq "${options[@]}" update
  # Run-time libraries have a version in their names. The cross compiler brings its own C library.
  list_packages arm64 | xargs apt-cache "${options[@]}" depends --recurse --important |
    grep -E '^lib(boost|fmt|gmock|gtest|hwy|rapidcheck|tbb)' |
    (cd "$work" && xargs apt-get -qq "${options[@]}" download)
  for package in "$work"/*.deb; do dpkg-deb --extract "$package" "$work/root"; done
  mv "$work/root" "$root"
  rm -rf "$work"
}

check_aarch64() {
  local build=$PWD/build-aarch64
  [[ -d $build/root ]] || unpack_arm64_libraries "$build/root"
  cmake -B "$build" -G Ninja --toolchain "$PWD/tools/aarch64.cmake" -DPETRI_ARM_ROOT="$build/root" \
    -DPETRI_TESTS=ON -DPETRI_ENGINES_ONLY=ON >/dev/null
  cmake --build "$build" --parallel "$(nproc)"
  ctest --test-dir "$build" --parallel "$(nproc)" --progress --output-on-failure --no-tests=error
}

(($# > 0)) || set -- sse2 aarch64
for cpu; do
  [[ $cpu =~ ^(sse2|aarch64)$ ]] || { echo "usage: $0 [sse2] [aarch64]" >&2 && exit 2; }
done
install_packages build other_cpus
for cpu; do
  if [[ $cpu == sse2 ]]; then check_sse2; else check_aarch64; fi
done

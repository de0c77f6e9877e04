#!/usr/bin/env bash
# usage: tools/release.sh
# Builds the Debian package, the Windows zip and the site, tries each unpacked outside the checkout,
# and leaves them in build-release.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
source tools/packages.sh
install_packages release
use_wine

fail() {
  echo "release: $*" >&2
  exit 1
}

version=$(tools/run.sh --version | cut -d' ' -f2)
tools/build_windows.sh
tools/build_web.sh

rm -rf build-release
mkdir build-release
cpack --config build/CPackConfig.cmake -B build-release/work >/dev/null
mv build-release/work/*.deb build-release
cp "build-windows/petri-$version-windows.zip" build-release
cp -r build-web/site "build-release/petri-$version-web"
(cd build-release && zip -qrm "petri-$version-web.zip" "petri-$version-web" && rm -r work)

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
dpkg-deb --extract build-release/*.deb "$trial"
for zip in build-release/*.zip; do unzip -q "$zip" -d "$trial"; done
linux=$trial/usr/bin/petri
windows=$trial/petri-$version-windows
site=$trial/petri-$version-web
for notice in "$trial"/usr/share/doc/petri/{copyright,third_party/NOTICES.md} \
  {"$windows","$site"}/{LICENSE.txt,licences/{inter,libsdl2,freetype}.txt}; do
  [[ -s $notice ]] || fail "there is no ${notice#"$trial"/}"
done

echo "== The Debian package"
lintian --fail-on error build-release/*.deb
# shellcheck disable=SC2016
r_pentomino='b2o$2o$bo!'
[[ $("$linux" script life-span.lua - <<<"$r_pentomino") == *"generation 1103,"* ]] ||
  fail "the package does not run its own script"
tools/try_window.sh "$linux"

echo "== Windows, under Wine"
for line in "run --size 301x203 --random 0.37 --seed 7 --gens 500 -o -" "identify -" "census -"; do
  read -ra words <<<"$line"
  cmp <("$linux" "${words[@]}" <<<xq4_153) <(wine "$windows/petri.exe" "${words[@]}" <<<xq4_153) ||
    fail "petri.exe $line prints otherwise than on Linux"
done
for script in life-span.lua kaleidoscope.lua; do
  cmp <("$linux" script "$script" - -o - <<<"$r_pentomino" 2>&1) \
    <(wine "$windows/petri.exe" script "$script" - -o - <<<"$r_pentomino" 2>&1) ||
    fail "petri.exe runs $script otherwise than on Linux"
done
status=0
wine "$windows/petri.exe" --nonsense 2>/dev/null || status=$?
((status == 2)) || fail "petri.exe gave status $status for bad usage"
wineserver --wait # A Wine that began with no display could open no window.
tools/try_window.sh wine "$windows/petri-play.exe"

echo "== The site"
PETRI=$linux PETRI_SITE=$site tools/test_web.sh

ls -sh1 build-release

#!/usr/bin/env bash
# usage: tools/build_windows.sh [--tests]
# Cross-builds build-windows/petri-VERSION-windows.zip with MinGW-w64; with --tests, the tests too.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
if [[ ${1---tests} != --tests ]] || (($# > 1)); then
  echo "usage: tools/build_windows.sh [--tests]" >&2
  exit 2
fi

source tools/packages.sh
install_packages windows

work=$PWD/build-windows/libraries
configure=(cmake --toolchain "$PWD/tools/cross/windows.cmake")
source tools/cross/libraries.sh
build_libraries -DSDL_OPENGLES=OFF
plain_library lua5.4
# Vulkan's headers are the same on every system, and its library is loaded only when it is needed.
ln -sfn /usr/include/{vulkan,vk_video} "$work/prefix/include"
tests=OFF
if (($# > 0)); then
  tests=ON
  library googletest
  library rapidcheck -DRC_ENABLE_GTEST=ON -DRC_INSTALL_ALL_EXTRAS=ON
fi

icon=$PWD/build-windows/petri.ico
if [[ ! $icon -nt tools/packaging/petri.svg ]]; then
  for side in 16 24 32 48 256; do
    rsvg-convert --width "$side" --output "$work/icon-$side.png" tools/packaging/petri.svg
  done
  icotool --create --output "$icon" "$work"/icon-??.png --raw "$work/icon-256.png"
fi

"${configure[@]}" -S . -B build-windows/petri -G Ninja -DCMAKE_FIND_ROOT_PATH="$work/prefix" \
  -DPETRI_ICON="$icon" -DPETRI_TESTS=$tests -DPETRI_WERROR="${PETRI_WERROR-}" >/dev/null
cmake --build build-windows/petri --parallel "$(nproc)"

name=petri-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build-windows/petri/CMakeCache.txt)-windows
rm -rf build-windows/petri-*-windows{,.zip}
folder=build-windows/$name
mkdir -p "$folder"
cp build-windows/petri/petri{,-play}.exe "$folder"
cp build-windows/petri/petri-play.exe "$folder/petri.scr"
cp -r docs CHANGELOG.md "$folder"
rm "$folder/docs/petri.1"
sed 's/$/\r/' tools/packaging/windows-readme.txt >"$folder/README.txt"
copy_notices "$folder"
cp "$work/prefix/notices/lua5.4.txt" "$folder/licences"
cp /usr/share/doc/libvulkan-dev/copyright "$folder/licences/vulkan.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$folder/licences/gcc-runtime.txt"
(cd build-windows && zip -qr "$name.zip" "$name")
echo "Built $folder.zip"

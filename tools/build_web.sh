#!/usr/bin/env bash
# usage: tools/build_web.sh [--serve [PORT]]
# Builds the game for browsers in build-web/site, which any static host can serve over HTTPS. With
# --serve, it is then served to this computer alone.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."
if [[ ${1---serve} != --serve || ! ${2-8000} =~ ^[0-9]+$ ]] || (($# > 2)); then
  echo "usage: tools/build_web.sh [--serve [PORT]]" >&2
  exit 2
fi

source tools/packages.sh
install_packages web
find_emscripten

export CFLAGS="-pthread -msimd128 -fwasm-exceptions"
export CXXFLAGS=$CFLAGS
work=$PWD/build-web/libraries
configure=(emcmake cmake)
source tools/cross/libraries.sh
build_libraries -DSDL_PTHREADS=ON

[[ -f build-web/petri/build.ninja ]] ||
  emcmake cmake -B build-web/petri -G Ninja -DCMAKE_FIND_ROOT_PATH="$work/prefix" \
    -DPETRI_WERROR="${PETRI_WERROR-}" -DPETRI_COLD_FLAGS=-Oz >/dev/null
cmake --build build-web/petri --parallel "$(nproc)"

tools/web/pad_calls.py build-web/petri/petri.wasm build-web/petri.wasm

site=build-web/site
mkdir -p "$site"
find "$site" -mindepth 1 -delete
# All but the page itself goes in a folder that is named for its contents: see site/offline.js.
files=(build-web/petri/petri.js build-web/petri.wasm source/ui/platform/web/site/* tools/packaging/petri.svg)
version=version-$(cat "${files[@]}" | sha256sum | cut -c -12)
mkdir "$site/$version"
cp "${files[@]}" "$site/$version"
mv "$site/$version"/{index.html,manifest.json,service_worker.js} "$site"
sed -i "s/VERSION/$version/" "$site/index.html"
cp "$site/index.html" "$site/$version/page.txt"
for side in 192 512; do
  rsvg-convert --width "$side" --background-color '#0a0e17' tools/packaging/petri.svg >"$site/icon-$side.png"
done
copy_notices "$site"
emscripten=$(em-config EMSCRIPTEN_ROOT)
cp "$emscripten/LICENSE" "$site/licences/emscripten.txt"
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$site/licences/musl.txt"
cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$site/licences/libc++.txt"
echo "Built $site ($(du -sh --apparent-size "$site" | cut -f1))"

if (($# > 0)); then
  echo "Open http://127.0.0.1:${2-8000}/ in a browser. Ctrl+C stops the server."
  exec python3 -m http.server --bind 127.0.0.1 --directory "$site" "${2-8000}"
fi

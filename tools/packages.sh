# shellcheck shell=bash
# The one list of the packages that Petri needs, by purpose. The other scripts source it.
# The names are those of Debian 12 and 13.

test_programs="ffmpeg golly openbox x11-xserver-utils xclip xdotool xvfb"
software_gpu="libvulkan1 mesa-vulkan-drivers vulkan-validationlayers"
cross="cmake dpkg-dev fonts-inter libboost-dev libutfcpp-dev ninja-build xz-utils"
declare -A packages_for=(
  [build]="g++ make cmake dpkg-dev file fonts-inter libboost-dev libcli11-dev libfmt-dev libgif-dev libhwy-dev
           libpng-dev libsdl2-dev libsdl2-ttf-dev libtbb-dev libtomlplusplus-dev libutfcpp-dev
           libvulkan-dev glslang-tools liblua5.4-dev libminizip-dev libx11-dev libxinerama-dev libzstd-dev zlib1g-dev"
  [test]="ninja-build libgmock-dev libgtest-dev librapidcheck-dev $test_programs $software_gpu"
  [newest]="fonts-inter $test_programs $software_gpu"
  [lint]="clang-format clang-tidy clang-tidy-19 g++-mingw-w64-x86-64-posix mypy pyflakes3 python3 shellcheck"
  [web]="$cross librsvg2-bin python3"
  [web_test]="chromium ffmpeg firefox-esr libwebkit2gtk-4.1-0 openbox unzip xclip xdotool xvfb"
  [npm]="npm"
  [windows]="$cross g++-mingw-w64-x86-64-posix glslang-tools icoutils librsvg2-bin libvulkan-dev zip"
  [wine]="wine wine64 $test_programs"
  [release]="lintian unzip"
  [fuzz]="clang libclang-rt-dev"
  [other_cpus]="g++-aarch64-linux-gnu ninja-build qemu-user"
  # Not installed, but unpacked for the cross build, with the libraries that they depend on.
  [arm64]="libboost-dev libfmt-dev libgmock-dev libgtest-dev libhwy-dev librapidcheck-dev libtbb-dev"
  # Not Debian's, but conda-forge's, for tools/test_newest.sh.
  [conda_forge]="gxx cmake ninja cli11 fmt giflib gmock gtest libboost-headers libhwy libpng rapidcheck
                 sdl2 sdl2_ttf tbb-devel tomlplusplus utfcpp xorg-libx11 xorg-xorgproto zlib zstd
                 xorg-libxinerama glslang libvulkan-headers lua=5.4 minizip"
)

# list_packages PURPOSE...
list_packages() {
  local purpose
  for purpose; do
    tr -s ' ' '\n' <<<"${packages_for[$purpose]}" | grep .
  done
}

# conda_create PREFIX PACKAGE...: a new environment with conda-forge's packages.
conda_create() {
  local installer
  # Where the shell knows these only as functions, the variables give their programs.
  installer=$(type -P micromamba "${MAMBA_EXE-}" mamba conda "${CONDA_EXE-}" | sed -n 1p) || true
  if [[ -z $installer ]]; then
    echo "To install ${*:2}, this needs micromamba, mamba or conda on the PATH. micromamba is a single" \
      "file: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    return 1
  fi
  echo "Installing conda-forge's ${*:2}"
  "$installer" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# Puts Emscripten's programs on the PATH, unless they are there.
find_emscripten() {
  local prefix=$PWD/build-web/emscripten
  command -v emcc >/dev/null && return
  [[ -x $prefix/bin/emcc ]] || conda_create "$prefix" emscripten=4 >&2 || {
    echo "Or install Emscripten 4 yourself, from https://emscripten.org, and put emcc on the PATH." >&2
    return 1
  }
  PATH=$prefix/bin:$PATH
}

# Gives Wine a Windows of its own in build-windows, with none of its add-ons to download.
use_wine() {
  install_packages wine
  mkdir -p build-windows
  export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
  [[ -d $WINEPREFIX ]] || DISPLAY='' wineboot --init &>/dev/null
  rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/{Local,Roaming}/petri
}

# The packages of tools/web/package.json, in build-web/npm.
install_node_packages() {
  command -v npm >/dev/null || install_packages npm
  cmp -s tools/web/package.json build-web/npm/installed && return
  mkdir -p build-web/npm
  cp tools/web/package.json build-web/npm
  npm install --prefix build-web/npm --silent --no-audit --no-fund >&2
  cp tools/web/package.json build-web/npm/installed
}

# install_packages PURPOSE...: installs what is missing. Without apt it can only say what is needed.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install your system's equivalents of:"
    list_packages "$@" | tr '\n' ' ' | fold -s
    echo
    return
  fi >&2

  local wanted installed missing as_root=()
  mapfile -t wanted < <(list_packages "$@")
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" \
    2>/dev/null | sed -n 's/^installed //p') || true
  mapfile -t missing < <(list_packages "$@" | grep -vxF "$installed")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  {
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get -qq update || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}

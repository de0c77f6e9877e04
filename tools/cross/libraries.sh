# shellcheck shell=bash
# Builds the libraries that Petri needs for another system, from Debian's source packages. The
# caller sets `work`, a folder of its own, and `configure`, the command that stands for cmake.
: "${work:?}" "${configure:?}" "${CXXFLAGS:=}"

# A package comes from the system's own release, or else from Debian 13. SDL2 always does: the one
# in Debian 12 is too old for a browser. apt works on lists of its own here.
fetch_sources() {
  local lists=$work/apt mirror own release
  local options=(-o "Dir::Etc::SourceList=$lists/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State=$lists" -o "Dir::Cache=$lists" -o "APT::Sandbox::User=$(id -un)")
  own=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  if [[ ! -d $lists/lists ]]; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$lists/lists/partial"
    for release in "$own" trixie; do
      echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${mirror:-http://deb.debian.org/debian} $release main"
    done | uniq >"$lists/sources.list"
    apt-get -qq "${options[@]}" update --error-on=any || { rm -rf "$lists" && return 1; }
  fi
  [[ $1 != libsdl2 ]] || own=trixie
  for release in "$own" trixie; do
    rm -rf "$work/sources/$1" "$work/download"
    mkdir -p "$work/download" "$work/sources"
    (cd "$work/download" && apt-get -qq "${options[@]}" source --download-only "$1/$release") && break
  done
  dpkg-source --no-check --no-copy -x "$work"/download/*.dsc "$work/sources/$1"
}

# with_sources PACKAGE COMMAND...: runs the command on its sources, unless that has been done. The
# package's licence is kept in $work/prefix/notices.
with_sources() {
  local package=$1 log=$work/$1.log status
  [[ ! -f $work/prefix/notices/$package.txt ]] || return 0
  echo "Building $package"
  mkdir -p "$work/prefix/notices"
  set +e
  (
    set -e
    fetch_sources "$package"
    "${@:2}"
    cp "$work/sources/$package/debian/copyright" "$work/prefix/notices/$package.txt"
  ) &>"$log"
  status=$?
  set -e
  ((status == 0)) || { tail -n 20 "$log" && echo "$package failed: see $log" && exit 1; }
}

# install_with_cmake PROJECT_FOLDER CMAKE_ARGUMENTS...
install_with_cmake() {
  rm -rf "$work/objects"
  "${configure[@]}" -S "$1" -B "$work/objects" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    -DCMAKE_{INSTALL_PREFIX,FIND_ROOT_PATH}="$work/prefix" -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
  cmake --build "$work/objects" --target install
}

# library PACKAGE[/FOLDER] CMAKE_ARGUMENTS...
library() {
  with_sources "${1%%/*}" install_with_cmake "$work/sources/$1" "${@:2}"
}

# A library that has no CMake project fit for a static build. See plain/CMakeLists.txt.
plain_library() {
  with_sources "$1" install_with_cmake tools/cross/plain "-DPACKAGE=$1" "-DSOURCES=$work/sources/$1"
}

# borrow_headers NAME FOLDER: those that are the same on every system are the system's own. Both such
# libraries have the Boost licence.
borrow_headers() {
  mkdir -p "$work/prefix/include" "$work/prefix/notices"
  ln -sfn "/usr/include/$2" "$work/prefix/include/$2"
  sed -n '/^ Boost Software License/,/^$/p' "$(compgen -G "/usr/share/doc/libboost1.*-dev/copyright" | tail -n 1)" \
    >"$work/prefix/notices/$1.txt"
}

# build_libraries SDL2_ARGUMENTS...
build_libraries() {
  library libsdl2 -DSDL_{SHARED,TEST,AUDIO,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,VULKAN}=OFF "$@"
  # minizip comes in zlib's package, which is not done until both are there.
  [[ -f $work/prefix/lib/libminizip.a ]] || rm -f "$work/prefix/notices/zlib.txt"
  plain_library zlib
  plain_library giflib
  library libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_TOOLS=OFF -DPNG_HARDWARE_OPTIMIZATIONS=OFF
  library libzstd/build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS,TESTS,DICTBUILDER}=OFF \
    -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
  library freetype -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
  plain_library libsdl2-ttf
  # It turns exceptions off, which Emscripten will not have beside the flag that chooses their kind.
  CXXFLAGS=${CXXFLAGS//-fwasm-exceptions/} library highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF \
    -DHWY_FORCE_STATIC_LIBS=ON
  library fmtlib -DFMT_{DOC,TEST}=OFF
  library cli11 -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
  library tomlplusplus
  borrow_headers boost boost
  borrow_headers utfcpp utf8cpp
}

# copy_notices FOLDER: Petri's own, and those of the libraries that it was built with.
copy_notices() {
  local package
  mkdir -p "$1/licences"
  cp LICENSE "$1/LICENSE.txt"
  cp third_party/NOTICES.md "$1/licences"
  cp fonts/LICENSE.txt "$1/licences/inter.txt"
  cp /usr/share/common-licenses/Apache-2.0 "$1/licences/Apache-2.0.txt"
  for package in boost cli11 fmtlib freetype giflib highway libpng1.6 libsdl2 libsdl2-ttf libzstd \
    tomlplusplus utfcpp zlib; do
    cp "$work/prefix/notices/$package.txt" "$1/licences"
  done
}

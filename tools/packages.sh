# shellcheck shell=bash
# The one list of the packages that Petri needs, by purpose. The other scripts source it.
# The names are those of Debian 12 and 13.

test_programs="golly openbox xclip xdotool xvfb"
declare -A packages_for=(
  [build]="g++ make cmake dpkg-dev file fonts-inter libboost-dev libcli11-dev libfmt-dev libgif-dev libhwy-dev
           libpng-dev libsdl2-dev libsdl2-ttf-dev libtbb-dev libtomlplusplus-dev libutfcpp-dev
           libx11-dev libzstd-dev zlib1g-dev"
  [test]="ninja-build libgmock-dev libgtest-dev librapidcheck-dev $test_programs"
  [newest]="fonts-inter $test_programs"
  [lint]="clang-format clang-tidy mypy pyflakes3 python3 shellcheck"
  [fuzz]="clang libclang-rt-dev"
  [other_cpus]="g++-aarch64-linux-gnu ninja-build qemu-user"
  # Not installed, but unpacked for the cross build, with the libraries that they depend on.
  [arm64]="libboost-dev libfmt-dev libgmock-dev libgtest-dev libhwy-dev librapidcheck-dev libtbb-dev"
  # Not Debian's, but conda-forge's, for tools/test_newest.sh.
  [conda_forge]="gxx cmake ninja cli11 fmt giflib gmock gtest libboost-headers libhwy libpng rapidcheck
                 sdl2 sdl2_ttf tbb-devel tomlplusplus utfcpp xorg-libx11 xorg-xorgproto zlib zstd"
)

# list_packages PURPOSE...
list_packages() {
  local purpose
  for purpose; do
    tr -s ' ' '\n' <<<"${packages_for[$purpose]}" | grep .
  done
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

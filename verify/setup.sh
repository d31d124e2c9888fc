# Shared by verify/run, tests/run and .ci/run. Everything here writes to standard error, and reads no standard input.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build="$root/build"

build_packages=(ninja-build libboost-dev libgmp-dev libmpfr-dev libflint-dev libtbb-dev libcli11-dev libfmt-dev
    nlohmann-json3-dev libutf8proc-dev libmd4c-dev libnlopt-dev)
# Only FLINT 2 needs these; FLINT 3 holds them itself.
flint2_packages=(libflint-arb-dev libantic-dev libcalcium-dev)

missing_packages() {
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\ninstalled '$package$'\n'* ]] || echo "$package"
    done
}

install_packages() {
    local missing sudo=()
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    missing=${missing//$'\n'/ }
    echo "everypath: installing $missing"
    [[ $(id -u) == 0 ]] || sudo=(sudo)
    # shellcheck disable=SC2086
    if ! { "${sudo[@]}" apt-get update -qq &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing; }; then
        echo "everypath: could not install them; as root, run: apt-get install $missing"
        return 1
    fi
} >&2 </dev/null

install_build_packages() {
    install_packages "${build_packages[@]}" "$@" || return
    [[ -e /usr/include/flint/arb.h ]] || install_packages "${flint2_packages[@]}"
}

# build_target TARGET [CMAKE_OPTION...]: quiet when there is nothing to do.
build_target() (
    local target=$1
    shift
    mkdir -p "$build"
    # Two runs at once must not build into the same folder.
    exec 9>"$build/.lock"
    if command -v flock >/dev/null; then flock 9; fi
    if [[ ! -e $build/.configured || $# -gt 0 ]]; then
        local generator=()
        if [[ ! -e $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
        if ! cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@"; then
            echo "everypath: the build needs GCC 16, CMake 4.4 and what these Debian packages hold:" \
                "${build_packages[*]} ${flint2_packages[*]}; the tests also need doctest-dev"
            return 1
        fi
        touch "$build/.configured"
    fi
    local command=(cmake --build "$build" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)")
    if [[ $target == everypath_program && -x $build/everypath ]]; then
        "${command[@]}" >"$build/build.log" 2>&1 || { cat "$build/build.log"; return 1; }
    else
        "${command[@]}"
    fi
) >&2 </dev/null

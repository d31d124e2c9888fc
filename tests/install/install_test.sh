#!/usr/bin/env bash
# install_test.sh prefix|deb|fetch BUILD: installs everypath that way, and uses it from outside the checkout.
set -euo pipefail
shopt -s nullglob
way=$1
build=$(readlink -f "$2")
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir project
cp "$here/CMakeLists.txt" "$here/own_method.cpp" project

use_library() {
    cmake -S project -B project/build --log-level=WARNING "$@"
    cmake --build project/build --parallel "$(getconf _NPROCESSORS_ONLN)" >build.log || { cat build.log; return 1; }
    # x_T = (1 - the sum of T signs) / (T + 1), so its mean square is 1 / (T + 1).
    project/build/own_method >mean
    [[ $(<mean) == 1/11 ]]
}

use_installation() {
    # An empty entry would load libraries from the folder of whatever is being checked.
    if readelf -d "$1/bin/everypath" "$build/everypath" "$build"/*.so | grep -E 'PATH.*(\[:|::|:\])'; then return 1; fi
    "$1/bin/everypath" check "$1"/share/everypath/{cases,docs} >check.log
    tail -n 1 check.log
    use_library -DCMAKE_PREFIX_PATH="$1"
    grep -q "^everypath_DIR:PATH=$1/" project/build/CMakeCache.txt
}

# Each library that the program loads, and each that the user's program links, is in the .deb or in a package that it names.
check_dependencies() {
    local depends library package
    depends=$(dpkg-deb --field "$1" Depends)
    if ldd unpacked/usr/bin/everypath | grep '=>' | grep -vE "=> (/lib|/usr/lib|$(pwd -P)/unpacked)"; then
        echo "neither the .deb nor the system holds that"
        return 1
    fi
    for library in $(readelf -d unpacked/usr/bin/everypath | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p') \
        $(sed -n 's|^[A-Z]*_LIBRARY:FILEPATH=.*/||p' project/build/CMakeCache.txt); do
        [[ -z $(find unpacked -name "$library") ]] || continue
        package=$(dpkg-query --search "*/$library" | cut -d: -f1 | paste -sd '|')
        grep -qE "(^| )(${package//+/\\+})( |,|$)" <<<"$depends" || { echo "$library needs $package, not in: $depends"; return 1; }
    done
}

case $way in
prefix)
    # Moved afterwards, since nothing may depend on where it was put.
    cmake --install "$build" --prefix "$scratch/first" >/dev/null
    mv first "moved prefix"
    use_installation "$scratch/moved prefix"
    ;;
deb)
    cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
    dpkg-deb --extract package/everypath_*.deb unpacked
    use_installation "$scratch/unpacked/usr"
    check_dependencies package/everypath_*.deb
    ;;
fetch)
    mkdir origin
    cp -r "$here"/../../{CMakeLists.txt,lib} origin
    git -C origin init --quiet --initial-branch main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test -c commit.gpgsign=false commit --quiet --message copy
    use_library -DEVERYPATH_URL="file://$scratch/origin"
    ;;
*) exit 2 ;;
esac

# shellcheck shell=bash disable=SC2034
# What each release of Pi OS has.

# know_suite NAME: sets python, numpy and glibc (its minor version).
know_suite() {
    case $1 in
    bookworm) python=3.11 numpy=1.24.2 glibc=36 ;;
    trixie) python=3.13 numpy=2.2.4 glibc=41 ;;
    *) return 1 ;;
    esac
}

# The release whose Python this machine has.
own_suite() {
    case $(/usr/bin/python3 --version) in
    "Python 3.11."*) echo bookworm ;;
    "Python 3.13."*) echo trixie ;;
    *) return 1 ;;
    esac
}

# wheel_options ARCH: pip's options for the known suite's wheels, one a line.
wheel_options() {
    local processor=x86_64 minor
    [ "$1" != arm64 ] || processor=aarch64
    printf '%s\n' --no-deps --only-binary=:all: "--python-version=$python"
    for ((minor = glibc; minor >= 17; minor--)); do echo "--platform=manylinux_2_${minor}_$processor"; done
    echo "--platform=manylinux2014_$processor"
}

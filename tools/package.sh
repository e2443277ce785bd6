#!/usr/bin/env bash
# Builds Yardzee's package for a release of Pi OS, on any Debian, and prints its path.
#
#   tools/package.sh bookworm|trixie DIR [--arch amd64] [--no-picamera2]
#
# Needs python3-venv. Wheels are fetched once, into DIR/wheels; after that it needs no network.
set -euo pipefail
umask 022
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=systemd/package/suites.sh
. "$root/systemd/package/suites.sh"

fail() {
    echo "package.sh: $1" >&2
    exit 1
}

[ $# -ge 2 ] || fail "usage: tools/package.sh bookworm|trixie DIR [--arch amd64] [--no-picamera2]"
suite=$1 out=$(realpath -m "$2") arch=arm64 camera=" python3-picamera2,"
know_suite "$suite" || fail "$suite is neither bookworm nor trixie"
shift 2
while [ $# -gt 0 ]; do
    case "$1 ${2:-}" in
    "--arch arm64" | "--arch amd64") arch=$2 && shift ;;
    "--no-picamera2 "*) camera="" ;;
    *) fail "$1 ${2:-}: the options are --arch arm64, --arch amd64 and --no-picamera2" ;;
    esac
    shift
done
cd "$root"
program=(kiosk vision calibration)
sources=("${program[@]}" systemd pyproject.toml tools/package.sh)

# When the sources last changed, so that a later package is an upgrade.
changed_at() {
    local edits
    if edits=$(git --no-optional-locks status --porcelain "${sources[@]}" 2>/dev/null) && [ -z "$edits" ] && [ -e .git ]; then
        git log -1 --format=%ct
    else
        find "${sources[@]}" -type f -not -name '*.pyc' -printf '%Ts\n' | sort -n | tail -n 1
    fi
}

add_libraries() {
    local pip=("$stage/pip/bin/pip" --quiet --disable-pip-version-check) wheels_for
    mapfile -t wheels_for < <(wheel_options "$arch")
    local locked=("${wheels_for[@]}" --require-hashes --requirement "systemd/locks/$suite.txt")
    # pip would hold each wheel to this machine's Python, which need not be the Pi's.
    local install=("${pip[@]}" install --no-index --find-links "$out/wheels" --no-compile --root-user-action ignore
        --ignore-requires-python --target "$libraries" "${locked[@]}")
    python3 -m venv "$stage/pip" >&2
    export PIP_CONFIG_FILE=/dev/null # Pi OS names a second index there, which only adds failures on 64-bit
    if ! "${install[@]}" 2>/dev/null; then
        echo "Fetching the wheels" >&2
        "${pip[@]}" download --retries 2 --dest "$out/wheels" "${locked[@]}" >&2 ||
            fail "the wheels cannot be fetched. Is this machine online?"
        "${install[@]}" >&2
    fi
    rm -rf "${libraries:?}/bin" # scripts that name this machine's Python
}

add_program() {
    tar --create --exclude __pycache__ "${program[@]}" | tar --extract --no-same-permissions --directory "$libraries"
    mkdir -p "$libraries/yardzee-$release.dist-info" "$venv/bin"
    printf 'Metadata-Version: 2.1\nName: yardzee\nVersion: %s\n' "$release" >"$libraries/yardzee-$release.dist-info/METADATA"
    # picamera2 and numpy are the system's own.
    printf 'home = /usr/bin\ninclude-system-site-packages = true\n' >"$venv/pyvenv.cfg"
    ln -s "/usr/bin/python$python" "$venv/bin/python"
    ln -s venv "$tree/opt/yardzee/current"
    install systemd/package/yardzee.py "$venv/bin/yardzee"
}

add_system_files() {
    install -D systemd/yardzee.sh "$tree/usr/bin/yardzee"
    install -D -t "$tree/usr/lib/yardzee" systemd/{apt-satisfy,no-broker,report,stick,upgrade}.sh
    install -D -m 644 -t "$tree/usr/lib/systemd/system" systemd/*.{service,path,timer}
    install -D -m 644 LICENSE "$tree/usr/share/doc/yardzee/copyright"
    install -D -m 644 systemd/journald.conf "$tree/usr/lib/systemd/journald.conf.d/90-yardzee.conf"
    install -D -m 644 systemd/sticks.rules "$tree/usr/lib/udev/rules.d/90-yardzee-sticks.rules"
    install -D -t "$tree/DEBIAN" systemd/package/{preinst,postinst,prerm,postrm}
    sed -e "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@CAMERA@/$camera/; s/@SIZE@/$(du -sk "$tree" | cut -f 1)/" \
        -e "s/@PYTHON@/$python/; s/@NEXT_PYTHON@/3.$((${python#3.} + 1))/" systemd/package/control >"$tree/DEBIAN/control"
}

# What this machine can do, the Pi need not. And a package that cannot start is never installed.
try_here() {
    if "python$python" -c '' 2>/dev/null; then
        "python$python" -m compileall -qq -s "$tree" -p / "$libraries" || true
    fi
    if [ "$arch" = "$(dpkg --print-architecture)" ] && "$venv/bin/python" -c 'import numpy' 2>/dev/null; then
        "$venv/bin/python" -IB -c 'import cv2, kiosk.app' || fail "the program cannot start"
    fi
}

release=$(sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
version=$release+$(date --utc --date "@$(changed_at)" +%Y%m%d.%H%M%S).$suite
package=$out/yardzee_${version}_$arch.deb
if [ ! -e "$package" ]; then
    mkdir -p "$out/wheels" || fail "$out cannot be made"
    stage=$(mktemp -d "$out/.stage.XXXXXX") # a Pi's /tmp may be in memory
    trap 'rm -rf "$stage"' EXIT
    tree=$stage/tree
    venv=$tree/opt/yardzee/venv
    libraries=$venv/lib/python$python/site-packages
    add_libraries
    add_program
    try_here
    add_system_files
    chmod -R u+w,go+rX,go-w "$tree"
    dpkg-deb --root-owner-group -Zzstd -z3 --build "$tree" "$stage/yardzee.deb" >/dev/null
    sync "$stage/yardzee.deb"
    mv "$stage/yardzee.deb" "$package"
fi
echo "$package"

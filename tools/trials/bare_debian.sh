#!/usr/bin/env bash
# The README's two commands, and an install from a git URL, on Debian 12 with only Python, git and sudo.
# usage: sudo tools/trials/bare_debian.sh SCRATCH
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath "$1")

bootstrap bookworm "$scratch/demo" python3,git,sudo
inside "$scratch/demo" 'useradd -m guest; echo "guest ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/guest'
check_out "$scratch/demo/home/guest/yardzee"
inside "$scratch/demo" 'chown -R guest: /home/guest'
cp -a "$scratch/demo" "$scratch/test"

echo "== ./run demo, on a screen that is outside the system"
mkdir -p "$scratch/demo/tmp/.X11-unix"
exec 3< <(exec Xvfb -displayfd 1 -screen 0 1280x720x24 -ac)
screen=$!
trap 'kill $screen' EXIT
read -r display <&3
inside "$scratch/demo" "su guest -c 'cd ~/yardzee && DISPLAY=:$display ./run demo --auto'" | tail -n 1

echo "== From a git URL"
inside "$scratch/demo" "su guest -c 'cd && python3 -m venv own && own/bin/pip install -q git+file:///home/guest/yardzee &&
    own/bin/yardzee advise --dice 2,3,3,5,6 --rolls-left 2'" | sed -n 1p

echo "== ./run test, with no screen"
inside "$scratch/test" "su guest -c 'cd ~/yardzee && ./run test -q'" | tail -n 5

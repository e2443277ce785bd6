#!/bin/bash
# Installs each package in a folder that only root can write to: the boot partition, or where a stick's is copied.
# The note says how it went, and the kiosk shows its last line.
set -uo pipefail
folder=${1:-/boot/firmware}
note=${2:-/var/cache/yardzee-packages/last-upgrade.txt}
here=$(dirname "$0")
unpacked=$(dirname "$note")/.unpacked # a Pi's /tmp may be in memory
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
mkdir -p "$(dirname "$note")"

refuse() {
    echo "$1"
    exit 1
}

# After a power cut. apt then refuses all work, but it had done its part, and dpkg mends the rest.
is_half_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Eflag}' yardzee)" = reinstreq ]
}

# Nothing of the installed Yardzee is touched until the new one has been seen to load.
install_it() (
    trap 'rm -rf "$unpacked"' EXIT
    rm -rf "$unpacked" # after a power cut in the last try
    [ "$(dpkg-deb --field "$1" Package)" = yardzee ] || refuse "It is not Yardzee's package."
    dpkg-deb --extract "$1" "$unpacked" || refuse "It is damaged or half copied, or the Pi's card is full."
    dpkg --configure --pending # after a power cut in the last try
    is_half_installed || "$here/apt-satisfy.sh" "$(dpkg-deb --field "$1" Depends)" || {
        [ $? != 3 ] || exit 1 # it has said why
        refuse "It needs other packages that cannot be fetched. Join a Wi-Fi with internet, and try again."
    }
    "$unpacked/opt/yardzee/current/bin/python" -IB -c 'import cv2, kiosk.app' ||
        refuse "Its program cannot start on this machine."
    rm -rf "$unpacked"
    dpkg --install "$1" || refuse "dpkg could not install it. yardzee-report.txt on the card says more."
)

for package in "$folder"/yardzee_*.deb; do
    [ -f "$package" ] || continue
    echo "Installing ${package##*/}. Leave the power on."
    if said=$(install_it "$package" 2>&1); then
        { echo "${package##*/} was installed." && grep -i 'games' <<<"$said"; } >"$note"
        rm "$package"
    else
        { echo "${package##*/} was refused:" && tail -n 12 <<<"$said"; } >"$note"
        mv "$package" "$package.refused"
    fi
    cat "$note"
done
sync

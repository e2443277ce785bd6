#!/bin/bash
# Installs a package that was left on the boot partition. Whoever can write there is root already.
set -uo pipefail
boot=${1:-/boot/firmware}
note=${2:-/var/cache/yardzee-packages/last-upgrade.txt}
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
mkdir -p "$(dirname "$note")"

install_it() {
    [ "$(dpkg-deb --field "$1" Package)" = yardzee ] || { echo "It is not Yardzee's package." && return 1; }
    dpkg-deb --fsys-tarfile "$1" >/dev/null || return 1 # a card that was pulled too soon has half a file
    dpkg --configure --pending                          # after a power cut in the last try
    apt-get satisfy -y -qq --no-install-recommends --no-remove "$(dpkg-deb --field "$1" Depends)" && dpkg --install "$1"
}

for package in "$boot"/yardzee_*.deb; do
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

#!/usr/bin/env bash
# Part of image.sh: runs inside Pi OS Lite, and makes it a kiosk that has never been booted.
set -euo pipefail
package=/tmp/yardzee.deb
name=yardzee

fail() {
    echo "image.sh: $1" >&2
    exit 1
}

install_package() {
    echo 'exit 101' | install /dev/stdin /usr/sbin/policy-rc.d # no service starts in here
    apt-get update --error-on=any || fail "apt's lists cannot be fetched. Is this machine online?"
    /tmp/apt-satisfy.sh avahi-daemon "$(dpkg-deb --field "$package" Depends)" &
    # That says nothing for many minutes.
    tail --lines 0 --follow=name --retry --pid $! /var/log/dpkg.log |
        sed -un 's/^[0-9: -]* install \([^:]*\).*/Unpacking \1/p; s/^[0-9: -]* configure \([^:]*\).*/Setting up \1/p'
    wait $! || fail "what the package needs cannot be installed in this image. Try the newest Pi OS Lite."
    dpkg --install "$package"
    rm /usr/sbin/policy-rc.d
    [ "$(ls -A /boot/firmware)" = cmdline.txt ] || fail "apt has changed the kernel or the firmware. Use a newer Pi OS Lite."
}

# Masked, and not disabled, because a first boot enables every unit again.
keep_the_screen() {
    systemctl mask userconfig.service systemd-firstboot.service # each asks for a keyboard
    systemctl mask getty@tty1.service                           # its start would stop the kiosk
    systemctl mask mosquitto.service                            # a kiosk that leads starts its own
}

# When Imager adds a user, this script ends by enabling getty@tty1. That now fails, and must not stop the rest.
let_imager_add_a_user() {
    local script=/usr/bin/cancel-rename
    [ -e $script ] || return 0
    dpkg-divert --local --rename --add $script
    printf '#!/bin/sh\n%s.distrib "$@" || true\n' $script | install /dev/stdin $script
}

take_the_name() {
    echo "$name" >/etc/hostname
    sed -i '/^127\.0\.1\.1/d' /etc/hosts
    printf '127.0.1.1\t%s\n' "$name" >>/etc/hosts
}

lock_every_login() {
    local user
    while read -r user; do usermod --password '!' "$user"; done < <(awk -F: '$2 !~ /^[!*]+$/ { print $1 }' /etc/shadow)
    rm -f /etc/shadow-
}

# Every card would share what is left here.
forget_secrets() {
    printf '%s' "$unset_machine_id" >/etc/machine-id
    rm -f /var/lib/dbus/machine-id /var/lib/systemd/{random-seed,credential.secret} /etc/ssh/ssh_host_*
    rm -f /var/lib/NetworkManager/secret_key /etc/yardzee/machine.json
    find /var/lib/yardzee -mindepth 1 -delete
}

tidy() {
    apt-get clean
    find /var/lib/apt/lists -maxdepth 1 -type f -delete
    find /var/log -type f -exec truncate --size 0 {} +
}

unset_machine_id=$(cat /etc/machine-id)
install_package
keep_the_screen
let_imager_add_a_user
take_the_name
lock_every_login
forget_secrets
tidy

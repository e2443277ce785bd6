#!/bin/sh
# Debian starts a broker of its own as it installs Mosquitto. A kiosk that leads runs another, and no kiosk needs
# this one. One that somebody has configured is theirs, and is left alone.
#   no-broker.sh           Mosquitto has just been installed for Yardzee
#   no-broker.sh MARKER    it may have been, and this is decided only once
config=/etc/mosquitto/mosquitto.conf
if [ $# -gt 0 ]; then
    [ ! -e "$1" ] || exit 0
    touch "$1"
    # dpkg wrote this file as it first installed Mosquitto. apt-mark cannot tell who asked for it, as
    # `apt-get satisfy`, which the installer uses, marks what it installs as manual.
    [ -n "$(find "$config" -cmin -60 2>/dev/null)" ] || exit 0
fi
if dpkg --verify mosquitto | grep -qF "$config"; then exit 0; fi
for own in /etc/mosquitto/conf.d/*.conf; do
    [ ! -e "$own" ] || exit 0
done
if [ -d /run/systemd/system ]; then
    systemctl disable --quiet --now mosquitto.service
else
    invoke-rc.d --quiet --force mosquitto stop
    update-rc.d mosquitto disable
    rm -f /etc/systemd/system/multi-user.target.wants/mosquitto.service
fi

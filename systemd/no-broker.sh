#!/bin/sh
# Debian starts a broker of its own as it installs Mosquitto. A kiosk that leads runs another, and no kiosk needs
# this one. One that somebody has configured is theirs, and is left alone.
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

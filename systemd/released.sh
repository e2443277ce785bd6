#!/bin/sh
# Takes away what the first installer, which made no package, put on this machine. Its games and settings stay.
set -e
if [ -d /opt/yardzee/a ] || [ -d /opt/yardzee/b ]; then
    cd /etc/systemd
    rm -f system/yardzee.service system/yardzee-poweroff.path system/yardzee-poweroff.service \
        system/multi-user.target.wants/yardzee.service system/multi-user.target.wants/yardzee-poweroff.path \
        journald.conf.d/90-yardzee.conf /usr/local/bin/yardzee
    rm -rf /opt/yardzee/a /opt/yardzee/b
fi

#!/bin/sh
# The installed `yardzee` command. Under sudo it acts as the kiosk's own user, on the kiosk's games.
if [ "$(id -u)" = 0 ]; then
    exec runuser -u yardzee -- env -u XDG_RUNTIME_DIR HOME=/var/lib/yardzee YARDZEE_DATA=/var/lib/yardzee \
        YARDZEE_CACHE=/var/cache/yardzee YARDZEE_MACHINE=/etc/yardzee/machine.json \
        /opt/yardzee/current/bin/yardzee "$@"
fi
exec /opt/yardzee/current/bin/yardzee "$@"

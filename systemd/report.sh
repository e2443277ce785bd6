#!/bin/bash
# Writes doctor's report on the boot partition, so that a Pi with a dark screen can be asked what is wrong.
# It is not in Python, which may be what is wrong.
set -uo pipefail
report=${1:-/boot/firmware}/yardzee-report.txt
upgrade_note=${2:-/var/cache/yardzee-packages/last-upgrade.txt}

findings() {
    echo "What Yardzee $(dpkg-query -W -f '${Version}' yardzee) found. Lines that start with FAULT need you."
    echo "This is written a minute after each start, and again when it changes."
    echo
    # A right clock only gives the date, which is no reason to write.
    timeout 300 yardzee doctor 2>&1 | grep -v '^OK *clock '
    if [ -s "$upgrade_note" ]; then
        printf '\nThe last package from the card or a USB stick:\n'
        cat "$upgrade_note"
    fi
    if ! systemctl is-active --quiet yardzee.service; then
        printf '\nWhat the kiosk said:\n'
        journalctl --boot --quiet --output cat --lines 500 _SYSTEMD_UNIT=yardzee.service | awk '!seen[$0]++' | tail -n 40
    fi
}

# FAT is easily hurt by a power cut, so it is written as seldom as can be. The line ends are for Notepad.
text=$(findings | sed 's/$/\r/')
[ "$text" != "$(cat "$report" 2>/dev/null)" ] || exit 0
printf '%s\n' "$text" >"$report.new" && sync "$report.new" && mv "$report.new" "$report" && sync -f "$report"

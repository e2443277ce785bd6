#!/bin/bash
# apt-satisfy.sh DEPENDENCY...: has apt install these, and remove nothing but an older camera library.
# It ends with 3 if apt would remove anything else, and with 1 if the packages cannot be had.
set -uo pipefail
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
# Each libcamera0.N needs its own exact libcamera-ipa. So once the archive is ahead of the card, picamera2
# can be installed only by removing the card's, and what was built on it.
replaceable='^(libcamera|libpisp|librpicam)'
satisfy=(apt-get satisfy -y -qq --no-install-recommends)

attempt() {
    local removed others guard=()
    removed=$("${satisfy[@]}" --simulate "$@" | awk '$1 == "Remv" || $1 == "Purg" { print $2 }') || return 1
    others=$(grep -Ev "$replaceable" <<<"$removed" | paste -sd ' ')
    if [ -n "$others" ]; then
        echo "To install what Yardzee needs, apt would remove $others. Run sudo apt full-upgrade, and try again." >&2
        return 3
    fi
    [ -n "$removed" ] || guard=(--no-remove)
    "${satisfy[@]}" "${guard[@]}" "$@" >/dev/null || return 1
}

# apt's lists are fetched only if it cannot do without, as there may be no network.
attempt "$@" 2>/dev/null && exit
apt-get update -qq >&2
attempt "$@"

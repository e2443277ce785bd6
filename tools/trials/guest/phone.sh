#!/bin/sh
# A phone, on the machine's second simulated radio, joins the hotspot $1 with the password $2 and opens the page at the host and port $3.
set -e
if [ ! -e /run/netns/phone ]; then
    ip netns add phone
    iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
fi
phone="ip netns exec phone"
# It refuses TKIP, as some real ones do.
printf 'ctrl_interface=/run/phone\nnetwork={\nssid="%s"\npsk="%s"\npairwise=CCMP\ngroup=CCMP\n}\n' "$1" "$2" >/run/phone.conf
$phone wpa_supplicant -i wlan1 -c /run/phone.conf >/run/phone.log &
supplicant=$!
trap 'kill $supplicant; wait' EXIT
timeout 60 sh -c 'until grep -q CTRL-EVENT-CONNECTED /run/phone.log; do sleep 1; done' || { cat /run/phone.log && exit 1; }
$phone ip address replace 10.42.0.99/24 dev wlan1
$phone python3 - "$3" <<'END'
import sys
from http.client import HTTPConnection

server = HTTPConnection(sys.argv[1], timeout=60)
server.request("GET", "/")
print(server.getresponse().read().decode())
END

#!/bin/sh
# A laptop is plugged in by a cable, asks for yardzee.local by mDNS, and opens the scoreboard there.
set -e
ip netns add laptop
ip link add cable type veth peer name cable netns laptop
ip address add 192.168.77.1/24 dev cable
ip link set cable up
ip -n laptop address add 192.168.77.2/24 dev cable
ip -n laptop link set cable up
sleep 5
ip netns exec laptop /opt/yardzee/current/bin/python - <<'END'
from http.client import HTTPConnection

from zeroconf import AddressResolverIPv4, Zeroconf

kiosk = AddressResolverIPv4("yardzee.local.")
assert kiosk.request(Zeroconf(), 20_000), "nobody answers to yardzee.local"
server = HTTPConnection(kiosk.parsed_addresses()[0], 8080, timeout=60)
server.request("GET", "/", headers={"Host": "yardzee.local:8080"})
print(server.getresponse().read().decode())
END

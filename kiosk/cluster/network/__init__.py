"""The real network, in a process of its own: Mosquitto, MQTT and mDNS."""

"""A Go2 that speaks Unitree's DDS protocol on loopback. Run it with `python -m`."""

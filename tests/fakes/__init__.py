"""Remote services, faked as HTTP servers on loopback."""

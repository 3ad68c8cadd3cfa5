"""The gateway: identity, limits, routing and fan-out. It keeps nothing, and runs no game's rules."""

"""What travels between clients, gateways and services. Nothing here does I/O."""

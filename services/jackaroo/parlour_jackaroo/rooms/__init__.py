"""The room protocol, which runs in the gateway."""

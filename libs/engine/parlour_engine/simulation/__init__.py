"""Bots playing whole games with no server, and what their results show. No I/O."""

"""The WebSocket surfaces."""

"""Talking to gateways over NATS: requests, heartbeats and updates."""

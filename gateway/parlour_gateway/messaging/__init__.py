"""Calling the services over NATS."""

"""The boards service's process."""

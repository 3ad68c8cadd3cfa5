"""Passing updates on to subscribers, and reporting who is connected."""

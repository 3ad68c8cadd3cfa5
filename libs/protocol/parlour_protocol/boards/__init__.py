"""Boards on the wire. Definitions are a file format, and stay snake_case wherever they appear."""

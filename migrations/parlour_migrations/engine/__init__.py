"""The engine's Alembic chain, which runs in every service's schema.

A revision in `versions/` never changes once it is released, and `versions/SHA256SUMS` holds it to that.
"""

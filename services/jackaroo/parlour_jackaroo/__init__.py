"""The Jackaroo service."""

"""Our own JSON and CSV, which round-trip."""

"""The `parlour` command, and the local runtime behind `parlour up`."""

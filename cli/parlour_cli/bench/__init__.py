"""The load generator behind `parlour bench`."""

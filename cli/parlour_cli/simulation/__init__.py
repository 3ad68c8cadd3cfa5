"""The parts of `parlour simulate`. The games themselves are played by `parlour_engine.simulation`."""

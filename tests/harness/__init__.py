"""Real servers and real `parlour up` processes for tests."""

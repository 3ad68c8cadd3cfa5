"""Starting a game's package, for `parlour new`."""

"""Everything that changes a game. Each writer goes through `executor.CommandExecutor.execute`."""

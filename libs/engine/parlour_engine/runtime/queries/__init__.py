"""Reading games and statistics. Nothing here writes, though a read may wake a bot or prompt a check-in."""

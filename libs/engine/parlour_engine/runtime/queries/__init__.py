"""Reading games and statistics. Nothing here writes."""

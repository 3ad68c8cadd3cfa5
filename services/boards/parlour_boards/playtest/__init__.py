"""Play-tests: bots play a board, to show its designer how it plays. No I/O."""

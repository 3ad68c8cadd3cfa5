"""The Minesweeper service."""

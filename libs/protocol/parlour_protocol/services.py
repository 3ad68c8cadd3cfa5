"""The services that a whole deployment runs. Each name is also a game's `kind` and a Postgres schema."""

SERVICES: tuple[str, ...] = ("minesweeper", "jackaroo", "boards")

"""A client of a Parlour gateway."""

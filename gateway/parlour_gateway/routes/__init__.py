"""The HTTP routes. Each module has a table named `routes`."""

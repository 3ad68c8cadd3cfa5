"""The HTTP routes that all games share. Each module has a `RouteTable` named `routes`."""

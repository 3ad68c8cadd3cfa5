"""HTTP in general: the application, its middleware, and reading requests. The routes are in `routes`."""

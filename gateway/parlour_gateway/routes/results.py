"""The feed of finished games."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Backends")

"""Games that a backend arranges for its users."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Backends")

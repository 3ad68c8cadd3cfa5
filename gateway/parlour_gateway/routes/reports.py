"""Players' reports, and the export of a player's own data."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Accounts")

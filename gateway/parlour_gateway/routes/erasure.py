"""Erasing a player."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Accounts")

"""Accounts and their sessions."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Accounts")

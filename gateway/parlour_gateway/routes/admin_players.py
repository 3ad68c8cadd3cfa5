"""What moderators do about players and reports."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Moderation")

"""What moderators do about games."""

from parlour_gateway.http.routing import RouteTable

routes = RouteTable("Moderation")

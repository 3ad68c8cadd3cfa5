"""Prints `{"openapi", "asyncapi"}` for Parlour's own games, whatever else is installed."""

import json
import sys
from importlib.metadata import distribution

from parlour_engine import plugins
from parlour_gateway.http.site import Site
from parlour_gateway.specs import asyncapi, openapi

kinds = sorted(distribution("parlour").entry_points.select(group="parlour.games").names)
api = Site({kind: plugins.load(kind) for kind in kinds}).api
json.dump({"openapi": openapi.document(api), "asyncapi": asyncapi.document(api)}, sys.stdout)

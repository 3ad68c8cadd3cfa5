"""A typed, asynchronous client of Parlour's gateway."""

from parlour_client.client import Client
from parlour_client.errors import ParlourError
from parlour_client.transport import Retries

__all__ = ["Client", "ParlourError", "Retries"]

"""Polls the gateways' `/readyz`."""

import http.client
from collections.abc import Iterable, Mapping
from contextlib import closing
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError


class _Report(BaseModel):
    ready: bool
    missing: list[str] = []
    replicas: dict[str, int] = {}


def awaited(gateway_urls: Iterable[str], replicas: Mapping[str, int]) -> list[str]:
    """The names of what does not answer yet; none once every gateway hears from every service replica."""
    for url in gateway_urls:
        report = _ask(url)
        if report is None:
            return ["gateway"]
        if not report.ready:
            return report.missing or ["gateway"]
        if short := [name for name, count in replicas.items() if report.replicas.get(name, 0) < count]:
            return short
    return []


def _ask(url: str) -> _Report | None:
    # Not urllib, which would send this through any proxy that the environment names.
    try:
        with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=6)) as connection:
            connection.request("GET", "/readyz")
            return _Report.model_validate_json(connection.getresponse().read())
    except (OSError, http.client.HTTPException, ValidationError):
        return None

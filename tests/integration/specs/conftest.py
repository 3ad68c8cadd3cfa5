import pytest

from tests.harness.documents import served


@pytest.fixture
def openapi(stack):
    return served(stack.url, "openapi")


@pytest.fixture
def asyncapi(stack):
    return served(stack.url, "asyncapi")

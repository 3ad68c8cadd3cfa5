"""The OpenAPI and AsyncAPI documents, generated from the models that validate the traffic."""

# Parlour's image with this package added. compose.yml says which image `parlour` is.
FROM parlour
USER root
RUN --mount=target=/source,readwrite pip install --no-cache-dir /source
USER 10001

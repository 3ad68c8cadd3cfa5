# One image for every Parlour process; the command picks which.
FROM python:3.13.7-slim-bookworm AS build
RUN python -m venv /opt/parlour
COPY . /source
RUN /opt/parlour/bin/pip install --no-cache-dir /source

FROM python:3.13.7-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin parlour
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8080
ENTRYPOINT ["parlour"]
CMD ["--help"]

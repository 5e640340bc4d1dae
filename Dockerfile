FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY service service
# With a pip of its own, so that `pip install` in a derived image adds a game to the service.
RUN python -m venv /opt/lastcall && /opt/lastcall/bin/pip install --no-cache-dir .

FROM python:3.13-slim
COPY --from=build /opt/lastcall /opt/lastcall
ENV PATH=/opt/lastcall/bin:$PATH
ENV LASTCALL_HOST=0.0.0.0
ENV PORT=8000
USER 10001:10001
EXPOSE 8000
# Not /readyz: restarting the service does nothing for a Redis that is down.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lastcall"]
CMD ["serve"]

# Build from the repository's root: docker build --file server/Dockerfile .
FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY server /src/server
COPY client /src/client
COPY docs /src/docs
RUN pip install --no-cache-dir /src

# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin minesweeper \
    && install --directory --owner minesweeper --group minesweeper /data
USER minesweeper
VOLUME /data
WORKDIR /data

ENV MINESWEEPER_PORT=4000=marks,4001=dig,4002=lobby,4080=web,4090=metrics \
    MINESWEEPER_DATA=/data/minesweeper.db
EXPOSE 4000 4001 4002 4080

# Fails, with the cause, while nothing can be saved or the server is full. Keep 4090=metrics among the ports.
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 4090, 3); c.request('GET', '/health'); r = c.getresponse(); sys.exit(0 if r.status == 200 else r.read().decode())"]

# With no shell in between, `docker stop` reaches the server, which says goodbye to its players.
CMD ["minesweeper-server"]

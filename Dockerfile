# A runner for the lab. It has never been built: see docs/machines.md.
FROM golang:1.26.8-bookworm AS go
FROM mambaorg/micromamba:2.9.0 AS micromamba

FROM node:24.24.0-bookworm-slim AS base

FROM base AS build
# better-sqlite3 is compiled where no prebuilt binary can be had.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates g++ make python3
WORKDIR /opt/lab
COPY . .
# The full set-up compiles SQLite here, because the final image has no compiler.
RUN npm run setup && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM base
# util-linux and iproute2 are for the seal, and bsdutils for the clients that sign in at a terminal.
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    bsdutils ca-certificates chromium fonts-liberation git iproute2 procps python3 python3-pip tini util-linux \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /cache /data
COPY --from=go /usr/local/go /usr/local/go
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
COPY --from=build /opt/lab /opt/lab
ENV PATH=/usr/local/go/bin:$PATH MCP_LAB_CACHE=/cache
USER node
WORKDIR /data
# tini reaps the processes that clients leave behind.
ENTRYPOINT ["tini", "--", "node", "/opt/lab/dist/lab/cli/main.js"]
CMD ["--help"]

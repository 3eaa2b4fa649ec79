FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/warturn UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra postgres --no-install-project
COPY README.md ./
COPY bot bot
COPY cogs cogs
COPY migrations migrations
RUN uv sync --locked --no-dev --extra postgres --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 warturn && install -d -o warturn -g warturn -m 700 /data
COPY --from=build /opt/warturn /opt/warturn
ENV PATH=/opt/warturn/bin:$PATH DATABASE_URL=sqlite:////data/warturn.db HEALTH_FILE=/tmp/warturn-health.json
USER warturn
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m --retries=3 CMD ["warturn", "health"]
ENTRYPOINT ["warturn"]
CMD ["run"]

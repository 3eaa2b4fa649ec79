# Settings come from .env: see .env.example and docs/hosting.md.
name: warturn

x-kept-running: &kept-running
  restart: unless-stopped
  logging:
    driver: local # unlike the default driver, it rotates its files

services:
  bot:
    <<: *kept-running
    build: .
    init: true
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/warturn.db}
      PRIVACY_POLICY_URL: ${PRIVACY_POLICY_URL:-}
      HOST_CONTACT: ${HOST_CONTACT:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      POLL_SECONDS: ${POLL_SECONDS:-}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    <<: *kept-running
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: warturn
      POSTGRES_DB: warturn
      # The image refuses to make a database without a password. A `:?` here would bind SQLite hosts too.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run setup answers on the socket before the real server is up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=warturn]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:

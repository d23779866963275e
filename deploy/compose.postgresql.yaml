# PostgreSQL, one `serve` and any number of workers. Put the settings in deploy/.env, with a POSTGRES_PASSWORD of
# letters and digits, then:
#   docker compose -f deploy/compose.postgresql.yaml up -d --build --scale worker=4
name: paperroute

services:
  serve:
    extends: {file: compose.yaml, service: serve}
    depends_on: &database-is-up
      database: {condition: service_healthy}
    environment: &database
      PAPERROUTE_DATABASE_URL: postgresql://paperroute:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/paperroute

  worker:
    extends: {file: compose.yaml, service: serve}
    command: [worker]
    depends_on: *database-is-up
    environment:
      <<: *database
      # A worker posts nothing, so it gets no way to.
      SLACK_BOT_TOKEN: ""
      SLACK_APP_TOKEN: ""
      SLACK_SIGNING_SECRET: ""
      DISCORD_TOKEN: ""
    deploy:
      replicas: 2

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: paperroute
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      # Over TCP, because the server that runs during the first set-up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paperroute]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  database:

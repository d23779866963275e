# One container, on SQLite. Put the settings in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d --build
name: paperroute

services:
  serve:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      # Docker's own filter forbids the user namespaces that Chromium's sandbox is made of.
      # If no source needs the browser, remove this line.
      - seccomp:unconfined
    mem_limit: 2g
    pids_limit: 1024
    volumes:
      - data:/data

volumes:
  data:

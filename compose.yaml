# A public server. docs/deploying.md says what to put in .env and deploy/certificates/.
name: yahtzee

services:
  app:
    build: .
    command: ["yahtzee", "serve", "--workers", "${WORKERS:-2}"]
    environment:
      YAHTZEE_PUBLIC_URL: ${PUBLIC_URL:?set it in .env, like https://dice.example.org}
      YAHTZEE_TRUSTED_PROXIES: "1"
      DATABASE_URL: postgres://yahtzee:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/yahtzee
      REDIS_URL: redis://redis:6379/0
    volumes: ["data:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: yahtzee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while the image sets itself up, only its Unix socket answers.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "yahtzee"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    # Nothing in it needs to outlive a restart.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
    restart: unless-stopped

  proxy:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/certificates:/etc/nginx/certificates:ro
    depends_on: [app]
    restart: unless-stopped

networks:
  default:
    # Otherwise Docker relays IPv6 itself, and all who come that way share one address's limits.
    enable_ipv6: true

volumes:
  data:
  postgres:

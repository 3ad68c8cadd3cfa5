# Adds Liar's Dice to Parlour's docker-compose.yml. See "Add a game" in docs/how-to/operations.md.
# Paths start from the folder of docker-compose.yml, not from this one.

x-build: &build
  context: examples/liars-dice
  additional_contexts:
    # The image to build on. A second added game names the first game's image here.
    parlour: service:parlour-image

services:
  # These two only build images. A running service cannot be built on, since it waits for `migrate`.
  parlour-image: { build: ., scale: 0, network_mode: none }
  liars_dice-image: { build: *build, scale: 0, network_mode: none }

  liars_dice:
    # Every game runs alike, so this takes the networks, limits and health check of one of Parlour's.
    extends: { file: docker-compose.yml, service: minesweeper }
    build: *build
    command: [serve, liars_dice]
    environment:
      PARLOUR_DATABASE_URL: postgresql://parlour_liars_dice:${PARLOUR_LIARS_DICE_DATABASE_PASSWORD}@postgres:5432/parlour
      PARLOUR_NATS_URL: nats://liars_dice:${NATS_LIARS_DICE_PASSWORD}@nats:4222

  gateway:
    build: *build

  migrate:
    build: *build
    environment:
      PARLOUR_LIARS_DICE_DATABASE_PASSWORD: ${PARLOUR_LIARS_DICE_DATABASE_PASSWORD:?run deploy/write-env to generate it}

  nats:
    environment:
      NATS_LIARS_DICE_PASSWORD: ${NATS_LIARS_DICE_PASSWORD:?run deploy/write-env to generate it}

  prometheus:
    configs:
      - { source: liars_dice, target: /etc/scrape/liars_dice.yml }

configs:
  liars_dice:
    content: |
      scrape_configs:
        - job_name: liars_dice
          dns_sd_configs: [{ names: [liars_dice], type: A, port: 9100, refresh_interval: 10s }]

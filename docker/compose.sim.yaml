# The simulated robot, with a console.
#   docker compose -f docker/compose.sim.yaml run --rm --build biddable
name: biddable-sim

services:
  biddable:
    image: biddable
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [up, sim, --chat, "microphone:=none", "speaker:=none"]
    init: true
    # So that the web page, which listens on loopback, opens in the host's browser.
    network_mode: host
    stdin_open: true
    tty: true
    environment: [ANTHROPIC_API_KEY, OPENAI_API_KEY]
    volumes:
      - models:/home/biddable/.cache
      - data:/home/biddable/.local/share

volumes:
  models:
  data:

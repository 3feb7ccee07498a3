# A real robot, from a Jetson, with Ollama on the GPU. Its settings are in robot.yaml.
#   docker compose -f docker/compose.jetson.yaml up --detach --build
name: biddable

services:
  biddable:
    image: biddable
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [up, hardware, "params_file:=/etc/biddable/robot.yaml"]
    init: true
    restart: unless-stopped
    # Time to stop the robot, and then the other nodes.
    stop_grace_period: 15s
    depends_on:
      ollama:
        condition: service_healthy
    # The Go2's DDS needs the host's own interface. The ROS graph still binds to loopback.
    network_mode: host
    environment:
      - ANTHROPIC_API_KEY
      - BIDDABLE_WEB_TOKEN
      - ELEVENLABS_API_KEY
      - OPENAI_API_KEY
      - ROS_DOMAIN_ID
    # A USB camera, if there is one. The robots' own cameras come over the network.
    devices: ["${CAMERA_DEVICE:-/dev/null}"]
    # Sound is a mount and a rule, so that a microphone can be plugged in while this runs.
    device_cgroup_rules: ["c 116:* rw"]
    volumes:
      - /dev/snd:/dev/snd
      - ./robot.yaml:/etc/biddable/robot.yaml:ro
      - models:/home/biddable/.cache
      - data:/home/biddable/.local/share
    logging:
      driver: local

  ollama:
    image: ollama/ollama:0.24.0
    runtime: nvidia
    restart: unless-stopped
    environment:
      # Ollama cannot tell this from inside a container.
      JETSON_JETPACK: ${JETPACK:-5}
    ports: ["127.0.0.1:11434:11434"]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s
    volumes:
      - ollama:/root/.ollama
    logging:
      driver: local

volumes:
  models:
  data:
  ollama:

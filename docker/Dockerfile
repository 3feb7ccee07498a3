# Builds for amd64 and arm64, from the root of the repository:
#   docker build -f docker/Dockerfile -t biddable .
ARG ROS_DISTRO=jazzy
FROM ros:${ROS_DISTRO}-ros-base

SHELL ["/ros_entrypoint.sh", "bash", "-o", "pipefail", "-c"]
WORKDIR /opt/biddable

# The system packages, CycloneDDS 0.10 and the Unitree SDK, in a layer that edits leave alone.
COPY requirements requirements
COPY scripts scripts
RUN apt-get update \
 && apt-get install -y --no-install-recommends alsa-utils openssh-client \
 && UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 PIP_NO_CACHE_DIR=1 scripts/setup --dependencies-only \
 && rm -rf /var/lib/apt/lists/*

COPY . .
# New volumes take their owner from the folders made here.
RUN scripts/setup \
 && .setup/*/venv/bin/python -m compileall -q .setup/*/install \
 && install docker/biddable /usr/local/bin/ \
 && useradd --create-home --groups audio,video biddable \
 && runuser -u biddable -- mkdir -p /home/biddable/.cache /home/biddable/.local/share

USER biddable
WORKDIR /home/biddable
ENTRYPOINT ["biddable"]

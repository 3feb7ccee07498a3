name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ros:
    name: ${{ matrix.distro }} on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy]
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    container:
      image: ros:${{ matrix.distro }}-ros-base
      # Without an init, a process that a test has killed would linger as a zombie.
      options: --init
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Cache the models
        uses: actions/cache@v4
        with:
          path: ~/.cache/biddable
          key: models-${{ hashFiles('requirements/runtime.txt') }}
      - name: Install the rosdep keys
        run: |
          apt-get update
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --from-paths . --ignore-src --default-yes
      - name: Lint, build and run colcon test
        run: /ros_entrypoint.sh scripts/test

  wheels:
    name: without ROS
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: python:3.11-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

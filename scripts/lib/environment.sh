# shellcheck shell=bash
# Where the set-up lives, whether it is current, and how to enter it. Sourced by every script.
# Nothing here starts Python, so that a command starts at once when there is nothing to do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

# The sourced ROS 2, if any. Official images set ROS_DISTRO even when nothing is sourced.
distro=${AMENT_PREFIX_PATH:+${ROS_DISTRO:-}}
state=${BIDDABLE_SETUP_DIR:-$root/.setup}/${distro:-wheels}
venv=$state/venv

say() { echo "biddable: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

requirement_files() {
  echo requirements/tools.txt requirements/runtime.txt
  [[ $distro ]] || echo requirements/ros.txt
}

# What a stage of the set-up is made from. A stage is redone when this differs from its stamp.
fingerprint() (
  cd "$root" || exit
  echo "$root $state"
  # shellcheck disable=SC2046
  case $1 in
    interpreter) readlink -e "$venv/bin/python3" || true ;;
    dependencies) cat $(requirement_files) ;;
    tests) cat requirements/test.txt scripts/lib/system.sh ;;
    messages) cksum msg/*.msg srv/*.srv requirements/ros.txt ;;
    # The install tree links to the sources, so only their names matter.
    package)
      cat CMakeLists.txt package.xml cmake/*
      find src config launch -name __pycache__ -prune -o -name '.*' -o ! -type d -print |
        LC_ALL=C sort
      ;;
  esac
)

digest() { fingerprint "$1" | cksum; }

is_current() { [[ -f $state/stamps/$1 && $(<"$state/stamps/$1") == "$(digest "$1")" ]]; }

has_chosen_python() {
  [[ -z ${BIDDABLE_PYTHON:-} ]] ||
    [[ $(readlink -e "$venv/bin/python3") == "$(real_python "$BIDDABLE_PYTHON")" ]]
}

# Sees through links and version managers' shims.
real_python() { "$1" -c 'import os, sys; print(os.path.realpath(sys.executable))' 2>/dev/null; }

is_set_up() {
  local stage
  for stage in interpreter dependencies messages package; do
    is_current "$stage" || return
  done
  has_chosen_python
}

# shellcheck disable=SC1091
enter_environment() { source "$state/dependencies.sh" && source "$state/package.sh"; }

# shellcheck shell=bash disable=SC2154
# What has to come from the operating system: an interpreter, a compiler, CycloneDDS 0.10, sound.

readonly CONTAINER_ADVICE="Use the container instead: see docs/deployment.md."

check_platform() {
  [[ $(uname -s) == Linux ]] || fail "Biddable runs on Linux only. $CONTAINER_ADVICE"
  case $distro in
    humble | jazzy) ;;
    "")
      [[ $(uname -m) == x86_64 ]] ||
        fail "No ROS 2 is sourced, and the ROS wheels exist only for x86-64, not $(uname -m)." \
          "Source Humble or Jazzy if you have one. $CONTAINER_ADVICE"
      ;;
    *) fail "ROS 2 $distro is sourced, and Biddable needs Humble or Jazzy. $CONTAINER_ADVICE" ;;
  esac
}

# Prints the interpreter to use. A sourced ROS works only with the one that it was built for.
choose_python() {
  local candidates=(python3 python3.12 python3.11 python3.10 /usr/bin/python3) candidate
  local check='import sys; assert (3, 10) <= sys.version_info < (3, 13)'
  local need="Python 3.10, 3.11 or 3.12"
  if [[ $distro ]]; then
    candidates=(/usr/bin/python3 "${candidates[@]}")
    check+='; import rclpy'
    need+=" that can import ROS 2 $distro's rclpy"
  fi
  [[ -z ${BIDDABLE_PYTHON:-} ]] || candidates=("$BIDDABLE_PYTHON")
  for candidate in "${candidates[@]}"; do
    "$candidate" -c "$check; print(sys.executable)" 2>/dev/null && return
  done
  fail "Found no $need (tried ${candidates[*]}). Name one in BIDDABLE_PYTHON. $CONTAINER_ADVICE"
}

has_library() { [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]]; }

# Prints CycloneDDS 0.10's include and library folders, a line each. Debian, ROS and a source
# build each lay them out differently.
find_cyclonedds() {
  local prefixes prefix include library
  IFS=: read -ra prefixes <<<"${CYCLONEDDS_HOME:-}:/usr/local:/usr:${distro:+$AMENT_PREFIX_PATH}"
  for prefix in "${prefixes[@]}"; do
    for include in "$prefix"/include{,/CycloneDDS}; do
      grep -qs 'DDS_VERSION "0\.10\.' "$include/dds/version.h" || continue
      for library in "$prefix"/lib{,64,"/$(uname -m)-linux-gnu"}; do
        [[ -e $library/libddsc.so ]] || continue
        readlink -f "$include" "$library"
        return
      done
    done
  done
  return 1
}

# The one case in which PyPI has the binding built, with the library inside.
cyclonedds_is_a_wheel() {
  [[ $(uname -m) == x86_64 ]] && "$1" -c 'import sys; sys.exit(sys.version_info[:2] != (3, 10))'
}

missing_to_build() {
  local python=$1
  command -v c++ >/dev/null && command -v make >/dev/null || echo build-essential
  command -v cmake >/dev/null || echo cmake
  "$python" -c 'import ensurepip' 2>/dev/null || echo "$(basename "$(real_python "$python")")-venv"
  [[ -f $("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ||
    echo "$(basename "$(real_python "$python")")-dev"
  if ! cyclonedds_is_a_wheel "$python" && ! find_cyclonedds >/dev/null; then
    # Ubuntu 22.04's own package is 0.8.
    if [[ $distro == humble ]]; then echo ros-humble-cyclonedds; else echo cyclonedds-dev; fi
  fi
}

missing_for_sound() {
  has_library libportaudio.so.2 || echo libportaudio2
  command -v espeak-ng >/dev/null || echo espeak-ng
}

missing_for_tests() {
  command -v pulseaudio >/dev/null || echo pulseaudio
  command -v aplay >/dev/null || echo alsa-utils
  command -v ip >/dev/null || echo iproute2
  command -v pactl >/dev/null || echo pulseaudio-utils
  compgen -G '/usr/lib/*/alsa-lib/libasound_module_pcm_pulse.so' >/dev/null ||
    echo libasound2-plugins
  # Ubuntu has it only as a snap.
  command -v chromium >/dev/null || ! grep -qsx ID=debian /etc/os-release || echo chromium
  command -v ssh >/dev/null || echo openssh-client
  # Under an init system, installing this would open the machine to logins.
  [[ -x /usr/sbin/sshd || -d /run/systemd/system ]] || echo openssh-server
}

# Installs Debian packages as root. For anyone else it names the command, and fails.
install_packages() {
  (($#)) || return 0
  if ! command -v apt-get >/dev/null; then
    say "Install your system's equivalents of these Debian packages: $*"
    return 1
  elif ((EUID != 0)); then
    say "Some system packages are missing. Run this, then try again:"
    echo "  sudo apt-get update && sudo apt-get install $*" >&2
    return 1
  fi
  say "Installing $*"
  apt-get update -qq || say "Some package lists could not be updated."
  DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "$@"
}

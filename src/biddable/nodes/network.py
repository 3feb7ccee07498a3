"""Which DDS domain a graph uses, and how it is kept on this machine."""

import os

from biddable import paths
from biddable.errors import BiddableError

# Domain 0 is the Go2's own.
DEFAULT_DOMAINS = {"hardware": 17, "sim": 18}
PRIVATE_DOMAINS = range(60, 100)
# For simulated robots' own traffic. Their ports lie above Linux's ephemeral range.
SIMULATOR_DOMAINS = range(215, 233)
HIGHEST_DOMAIN = 232
# Variables of the user's that would override or clash with our DDS profiles.
OVERRIDING = (
    "ROS_LOCALHOST_ONLY",
    "ROS_DISCOVERY_SERVER",
    "ROS_STATIC_PEERS",
    "FASTDDS_DEFAULT_PROFILES_FILE",
)
# Set for a graph's processes once the launcher has chosen their network.
CHOSEN = "BIDDABLE_NETWORK"


def users_domain() -> int:
    """ROS_DOMAIN_ID, or 0 when it is not set."""
    text = os.environ.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not text.isdecimal() or int(text) > HIGHEST_DOMAIN:
        raise BiddableError(f"ROS_DOMAIN_ID must be from 0 to {HIGHEST_DOMAIN}, not {text!r}")
    return int(text)


def local_environment(domain: int) -> dict[str, str]:
    return {"ROS_DOMAIN_ID": str(domain), **transport_environment()}


def transport_environment() -> dict[str, str]:
    """Binds either DDS implementation to loopback, with no multicast."""
    profiles = paths.config_dir().resolve() / "dds"
    return {
        **{name: "" for name in OVERRIDING if os.environ.get(name)},
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(profiles / "fastdds_local.xml"),
        "CYCLONEDDS_URI": f"file://{profiles / 'cyclonedds_local.xml'}",
    }


def confine_this_process() -> None:
    """A node started by hand stays on loopback and off domain 0, as a launched one does."""
    if CHOSEN not in os.environ:
        os.environ.update(local_environment(users_domain() or DEFAULT_DOMAINS["hardware"]))

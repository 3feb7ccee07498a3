"""Which DDS domain a graph uses, and which machines it reaches: by default, only this one."""

import os
from collections.abc import Sequence

from biddable import paths
from biddable.errors import BiddableError
from biddable.nodes.peers import Peer, cyclonedds_profile, fastdds_profile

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
    "ROS_SECURITY_ENCLAVE_OVERRIDE",
)
# Set for a graph's processes once the launcher has chosen their network.
CHOSEN = "BIDDABLE_NETWORK"
# By a node's name or a client's kind. A bridge goes by "bridge".
ENCLAVES = {
    "bridge": "bridge",
    "safety_compiler_node": "compiler",
    "console": "person",
    "web_node": "person",
    "asr_node": "hearing",
}


def users_domain() -> int:
    """ROS_DOMAIN_ID, or 0 when it is not set."""
    text = os.environ.get("ROS_DOMAIN_ID", "").strip() or "0"
    if not text.isdecimal() or int(text) > HIGHEST_DOMAIN:
        raise BiddableError(f"ROS_DOMAIN_ID must be from 0 to {HIGHEST_DOMAIN}, not {text!r}")
    return int(text)


def local_environment(domain: int, peers: Sequence[Peer] = ()) -> dict[str, str]:
    return {"ROS_DOMAIN_ID": str(domain), **transport_environment(domain, peers)}


def transport_environment(domain: int, peers: Sequence[Peer]) -> dict[str, str]:
    """Binds either DDS implementation to loopback and the way to `peers`, with no multicast."""
    profiles = paths.config_dir().resolve() / "dds"
    fast, cyclone = profiles / "fastdds_local.xml", profiles / "cyclonedds_local.xml"
    if peers:
        fast, cyclone = fastdds_profile(fast, domain, peers), cyclonedds_profile(cyclone, peers)
    return {
        **{name: "" for name in OVERRIDING if os.environ.get(name)},
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(fast),
        "CYCLONEDDS_URI": f"file://{cyclone}",
    }


def enclave_arguments(name: str) -> list[str]:
    """Picks a process's rights in config/sros2/policy.xml. Without SROS2 it changes nothing."""
    return ["--enclave", f"/biddable/{ENCLAVES.get(name, 'program')}"]


def confine_this_process() -> None:
    """A node started by hand stays on loopback and off domain 0, as a launched one does."""
    if CHOSEN not in os.environ:
        os.environ.update(local_environment(users_domain() or DEFAULT_DOMAINS["hardware"]))

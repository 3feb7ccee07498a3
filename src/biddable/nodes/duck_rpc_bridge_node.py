"""The bridge to a Pollen Microduck."""

from biddable.nodes.bridge import BridgeNode
from biddable.nodes.graph_node import run_node


def main() -> None:
    run_node(lambda: BridgeNode("duck_rpc_bridge_node", "duck"))


if __name__ == "__main__":
    main()

"""The bridge to a Unitree Go2."""

from biddable.nodes.bridge import BridgeNode
from biddable.nodes.graph_node import run_node


def main() -> None:
    run_node(lambda: BridgeNode("go2_bridge_node", "go2"))


if __name__ == "__main__":
    main()

"""The calm duck's bridge process."""

from biddable.nodes.bridge import BridgeNode
from biddable.nodes.graph_node import run_node


def main() -> None:
    run_node(lambda: BridgeNode("calm_duck_bridge_node", "calm_duck"))


if __name__ == "__main__":
    main()

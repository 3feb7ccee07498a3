"""One description of the graph, and the two ways to start it."""

"""`python -m biddable.graph.entry MODULE ARGS` runs a process that Ctrl-C can reach.

Importing a node takes seconds. An interrupt in that time, before the node has handlers of its
own or anything to clean up, would otherwise print a traceback.
"""

import os
import runpy
import signal
import sys

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)

# One node's condition, sent every second and on every change.

uint8 OK=0
uint8 WARN=1
uint8 ERROR=2

string node     # The node's name.
string boot     # Changes whenever the node starts.
bool started    # It has loaded what it needs and takes work.
uint8 level     # The worst level among its parts.
string message  # Each part's condition, in English.

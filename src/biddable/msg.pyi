# The real module is generated from msg/ at build time, without annotations.
from typing import Any

def __getattr__(name: str) -> Any: ...

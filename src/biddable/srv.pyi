# The real module is generated from srv/ at build time, without annotations.
from typing import Any

def __getattr__(name: str) -> Any: ...

# _header.py is generated from provec.h when the package is built.
from typing import Any

ffi: Any
VERSION: str

"""PDFium's functions, with plain addresses for pointers.

An address can be a key, and costs half of what a ctypes pointer does in the calls made for each word.
"""

import ctypes
from typing import Any

from pypdfium2 import raw


class _Functions:
    def __getattr__(self, name: str) -> Any:
        function = getattr(raw, name)
        kinds = [
            ctypes.c_void_p if hasattr(kind, "contents") else kind
            for kind in (function.restype, *function.argtypes)
        ]
        setattr(self, name, ctypes.PYFUNCTYPE(*kinds)(address_of(function)))
        return getattr(self, name)


def address_of(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


class Results:
    """Room for the numbers that a function returns through its arguments."""

    def __init__(self, kind: Any, count: int) -> None:
        self.values = (kind * count)()
        self.addresses = tuple(
            ctypes.addressof(self.values) + at * ctypes.sizeof(kind) for at in range(count)
        )


native = _Functions()

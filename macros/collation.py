"""ICU's collator, which knows the order of each language's letters.

icu4py brings ICU to every platform but does not wrap its collator, so we call ICU's C interface.
"""

import ctypes
from functools import cache
from pathlib import Path

import icu4py

# From ICU's ucol.h.
_NORMALIZATION_MODE, _STRENGTH = 4, 5
_PRIMARY, _TERTIARY, _ON = 0, 2, 17


class Collator:
    """Gives sort keys for a language's tag. One that ICU lacks gets Unicode's general order.

    With `letters_only`, texts that differ only in capitals or accents have equal keys.
    """

    def __init__(self, language: str, *, letters_only: bool):
        status = ctypes.c_int()
        open_collator = _function("ucol_open", ctypes.c_void_p)
        self._handle = ctypes.c_void_p(open_collator(language.encode(), ctypes.byref(status)))
        strength = _PRIMARY if letters_only else _TERTIARY
        for setting in (_NORMALIZATION_MODE, _ON), (_STRENGTH, strength):
            _function("ucol_setAttribute", None)(self._handle, *setting, ctypes.byref(status))
        if status.value > 0:
            raise ValueError(f"ICU can't sort the language '{language}': error {status.value}.")
        self._write_key = _function("ucol_getSortKey", ctypes.c_int32)

    def key(self, text: str) -> bytes:
        """Bytes that compare as `text` sorts."""
        units = text.encode("utf-16-le", "surrogatepass")
        size = self._write_key(self._handle, units, len(units) // 2, None, 0)
        key = ctypes.create_string_buffer(size)
        self._write_key(self._handle, units, len(units) // 2, key, size)
        return key.value


@cache
def _function(name: str, returns: type | None) -> ctypes._NamedFuncPointer:
    # Each of ICU's functions has the release's number after its name.
    function = _library()[f"{name}_{icu4py.icu_version_info[0]}"]
    function.restype = returns
    return function


@cache
def _library() -> ctypes.CDLL:
    """The library is `icuin` on Windows and `libicui18n` elsewhere, in a folder of the wheel's."""
    package = Path(icu4py.__file__).parent
    [file] = [*package.parent.glob("icu4py.libs/*icui[1n]*"), *package.glob(".dylibs/*icui18n*")]
    return ctypes.CDLL(file)

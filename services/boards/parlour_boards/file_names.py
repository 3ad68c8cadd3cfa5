"""Naming a downloaded file after a board, whose name may be any text."""

import re
import unicodedata
from urllib.parse import quote

# File systems allow 255 bytes, and a browser may add a number.
_MAX_STEM_BYTES = 200
_RESERVED_CHARACTERS = '<>:"/\\|?*%;'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def content_disposition(name: str, fallback: str, extension: str) -> str:
    """RFC 6266's header, with an ASCII name for old clients. `fallback` is for a name with nothing safe."""
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain, full = (f"{_stem(text) or fallback}.{extension}" for text in (unaccented, name))
    extended = "" if full == plain else f"; filename*=UTF-8''{quote(full, safe='')}"
    return f'attachment; filename="{plain}"{extended}'


def _stem(name: str) -> str:
    safe = "".join(c if c.isprintable() and c not in _RESERVED_CHARACTERS else " " for c in name)
    stem = " ".join(safe.split()).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(" .-")
    return "" if _WINDOWS_DEVICE.match(stem) else stem

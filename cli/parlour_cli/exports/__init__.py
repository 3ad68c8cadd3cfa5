"""Files of exported events. Every format gives back the feed's own lines, byte for byte."""

from parlour_cli.exports.formats import read_lines

__all__ = ["read_lines"]

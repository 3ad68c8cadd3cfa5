"""Stands in for Docker's DNS."""

import socket
import struct
import threading
from contextlib import contextmanager
from socketserver import UDPServer

_HEADER_BYTES = 12
_TYPE_A = 1


@contextmanager
def name_server(addresses_of):
    """Gives the port of a server that answers with `addresses_of(name)`."""

    def answer(request, asker, _):
        query, channel = request
        name_ends = query.index(0, _HEADER_BYTES) + 1
        name = query[_HEADER_BYTES + 1 :][: query[_HEADER_BYTES]].decode()
        addresses = addresses_of(name) if struct.unpack_from("!H", query, name_ends) == (_TYPE_A,) else []
        header = query[:2] + struct.pack("!5H", 0x8580, 1, len(addresses), 0, 0)
        # Each record points back at the question's name.
        record = struct.pack("!3HIH", 0xC000 | _HEADER_BYTES, _TYPE_A, 1, 0, 4)
        records = b"".join(record + socket.inet_aton(address) for address in addresses)
        channel.sendto(header + query[_HEADER_BYTES : name_ends + 4] + records, asker)

    with UDPServer(("127.0.0.1", 0), answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()

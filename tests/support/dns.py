"""A name server on loopback that lists the replicas, as Docker's does."""

import socket
import socketserver
import struct
import threading

_HEADER_LENGTH, _ANSWER_FLAGS, _NO_SUCH_NAME = 12, 0x8180, 3
# A pointer to the question's name; type A; class IN; Docker's lifetime; four bytes of address.
_RECORD = struct.pack("!HHHIH", 0xC00C, 1, 1, 600, 4)


class NameServer(socketserver.UDPServer):
    def __init__(self, name):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.name, self.addresses = name, []
        self.address = f"127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Answer(socketserver.BaseRequestHandler):
    def handle(self):
        query, channel = self.request
        question = query[_HEADER_LENGTH:]
        asked = question[1 : question.index(0)].decode()
        addresses = list(self.server.addresses) if asked == self.server.name else []
        flags = _ANSWER_FLAGS | (0 if addresses else _NO_SUCH_NAME)
        header = query[:2] + struct.pack("!5H", flags, 1, len(addresses), 0, 0)
        records = b"".join(_RECORD + socket.inet_aton(address) for address in addresses)
        channel.sendto(header + question + records, self.client_address)

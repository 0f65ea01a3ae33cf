"""An HTTP/3 server that answers every request with the same file."""

import asyncio

from aioquic.asyncio import QuicConnectionProtocol
from aioquic.h3.connection import H3Connection
from aioquic.h3.events import HeadersReceived
from aioquic.quic.events import ProtocolNegotiated

FILE = bytes(192 * 1024)
CHUNK = 12 * 1024


class FileServer(QuicConnectionProtocol):
    http = None

    def quic_event_received(self, event):
        if isinstance(event, ProtocolNegotiated):
            self.http = H3Connection(self._quic)
        for http_event in self.http.handle_event(event) if self.http else []:
            if isinstance(http_event, HeadersReceived):
                self.response = asyncio.create_task(self.send_file(http_event.stream_id))

    async def send_file(self, stream):
        self.http.send_headers(stream, [(b":status", b"200")])
        for start in range(0, len(FILE), CHUNK):
            end = start + CHUNK
            self.http.send_data(stream, FILE[start:end], end_stream=end >= len(FILE))
            self.transmit()
            if end < len(FILE):
                # Waits for the client, so that a slow one cannot fill our buffers.
                await self.ping()

"""An HTTP/3 client that downloads one file."""

import asyncio

from aioquic.asyncio import QuicConnectionProtocol
from aioquic.h3.connection import H3Connection

REQUEST = [(b":method", b"GET"), (b":scheme", b"https"), (b":authority", b"localhost"), (b":path", b"/file")]


class FileClient(QuicConnectionProtocol):
    def __init__(self, quic):
        super().__init__(quic)
        self.http = H3Connection(quic)
        self.finished = asyncio.Event()

    async def download(self):
        self.http.send_headers(self._quic.get_next_available_stream_id(), REQUEST, end_stream=True)
        self.transmit()
        await self.finished.wait()

    def quic_event_received(self, event):
        if any(http_event.stream_ended for http_event in self.http.handle_event(event)):
            self.finished.set()

"""A UDP relay that emulates a network path between one client and one server."""

import asyncio

ONE_WAY_DELAY = 0.025


class Relay(asyncio.DatagramProtocol):
    def __init__(self, server, drop_every):
        self.server = server
        self.drop_every = drop_every
        self.client = None
        self.from_server = 0

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, sender):
        if sender != self.server:
            self.client = sender
            self.forward(data, self.server)
            return
        self.from_server += 1
        # Counting, unlike chance, gives base and head the same losses.
        if not self.drop_every or self.from_server % self.drop_every:
            self.forward(data, self.client)

    def forward(self, data, receiver):
        asyncio.get_running_loop().call_later(ONE_WAY_DELAY, self.transport.sendto, data, receiver)

"""Downloads a file through the relay, and writes each run's traces into the given folder."""

import asyncio
import gzip
import json
import sys
from pathlib import Path

from aioquic.asyncio.server import QuicServer
from aioquic.h3.connection import H3_ALPN
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.connection import QuicConnection
from aioquic.quic.logger import QuicLogger
from cryptography.hazmat.primitives.serialization import Encoding

from certificate import self_signed
from client import FileClient
from relay import Relay
from server import FileServer

RUNS = 5
DROP_EVERY = {"clean": None, "lossy": 60}


async def bind(protocol):
    loop = asyncio.get_running_loop()
    transport, _ = await loop.create_datagram_endpoint(lambda: protocol, local_addr=("127.0.0.1", 0))
    return transport


async def transfer(drop_every):
    certificate, key = self_signed()
    logs = {"client": QuicLogger(), "server": QuicLogger()}
    serving = QuicConfiguration(
        is_client=False, alpn_protocols=H3_ALPN, certificate=certificate, private_key=key, quic_logger=logs["server"]
    )
    fetching = QuicConfiguration(alpn_protocols=H3_ALPN, server_name="localhost", quic_logger=logs["client"])
    fetching.load_verify_locations(cadata=certificate.public_bytes(Encoding.PEM))

    server_socket = await bind(QuicServer(configuration=serving, create_protocol=FileServer))
    relay_socket = await bind(Relay(server_socket.get_extra_info("sockname"), drop_every))
    client = FileClient(QuicConnection(configuration=fetching))
    client_socket = await bind(client)

    client.connect(relay_socket.get_extra_info("sockname"))
    await client.wait_connected()
    await client.download()
    client.close()
    await client.wait_closed()
    for socket in (client_socket, relay_socket, server_socket):
        socket.close()
    return logs


for scenario, drop_every in DROP_EVERY.items():
    folder = Path(sys.argv[1], scenario)
    folder.mkdir(parents=True, exist_ok=True)
    for run in range(1, RUNS + 1):
        logs = asyncio.run(asyncio.wait_for(transfer(drop_every), timeout=30))
        for side, log in logs.items():
            trace = json.dumps(log.to_dict()).encode()
            (folder / f"{side}-{run}.qlog.gz").write_bytes(gzip.compress(trace, mtime=0))

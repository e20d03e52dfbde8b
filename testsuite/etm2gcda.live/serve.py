"""Serve to one client on loopback what comes on standard input.

The port is written to the file named by the first argument.  The bytes go out
in small pieces of uneven size, as they do from a probe.
"""

import os
import random
import socket
import sys

with socket.create_server(("127.0.0.1", 0)) as server:
    with open(sys.argv[1], "w", encoding="ascii") as file:
        print(server.getsockname()[1], file=file)
    server.settimeout(120)
    client, _ = server.accept()
    sizes = random.Random(1)
    with client:
        while piece := os.read(0, sizes.randint(1, 700)):
            client.sendall(piece)

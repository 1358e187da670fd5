# SPDX-License-Identifier: GPL-3.0-or-later
"""An MCP server on stdio whose list of tools is ready in a file, and so takes it no time.

Usage: listing_server.py LIST GATE

It sends each listing when a writer has opened and closed the named pipe GATE.
"""

import json
import sys
from pathlib import Path

RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "listing", "version": "1.0"},
    },
    "tools/call": {"content": [{"type": "text", "text": "Done"}]},
}


def main() -> None:
    listing, gate = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])
    for request in map(json.loads, sys.stdin.buffer):
        if "id" not in request:
            continue
        if request["method"] == "tools/list":
            gate.read_bytes()
            answer = [b'"result":', listing]
        elif request["method"] in RESULTS:
            answer = [b'"result":', json.dumps(RESULTS[request["method"]]).encode()]
        else:
            answer = [b'"error":{"code":-32601,"message":"No such method"}']
        start = b'{"jsonrpc":"2.0","id":%b,' % json.dumps(request["id"]).encode()
        sys.stdout.buffer.writelines([start, *answer, b"}\n"])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()

"""A real `flowlane serve`, in a process of its own and on free ports."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

SERVE = [sys.executable, "-m", "flowlane", "serve"]


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    grpc: str | None  # host:port
    _log: IO[bytes]

    def log(self):
        return os.pread(self._log.fileno(), 2**20, 0).decode()

    def stop(self):
        """Sends SIGTERM, and gives the exit status."""
        self.process.terminate()
        return self.process.wait(60)


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("FLOWLANE_")} | variables


@contextmanager
def running_server(database, *options, grpc=False, cwd=None, **variables):
    """`options` are those of the command, and `variables` go into its environment."""
    ports = ["--port", "0", *(["--grpc-port", "0"] if grpc else ["--no-grpc"])]
    command = [*SERVE, "--db", str(database), "--json", *ports, *map(str, options)]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, cwd=cwd, env=environment(**variables)) as process,
    ):
        server = Server(process, "", None, log)
        try:
            announcement = process.stdout.readline()
            assert announcement, f"the server did not start: {server.log()}"
            server.url, server.grpc = (json.loads(announcement)[name] for name in ("url", "grpc"))
            yield server
        finally:
            process.kill()

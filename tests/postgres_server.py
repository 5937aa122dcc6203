"""A throw-away PostgreSQL server on a free loopback port.

    python -m tests.postgres_server pytest
    python -m tests.postgres_server sh -c 'psql "$FLOWLANE_TEST_POSTGRES"'

runs the command with the server's URL in FLOWLANE_TEST_POSTGRES, and removes the server afterwards. Its settings for
durability are PostgreSQL's defaults, so it is fit for benchmarks too.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

VARIABLE = "FLOWLANE_TEST_POSTGRES"


def programs():
    """The folder of the newest server that is installed, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def unprivileged():
    """Arguments for `subprocess`: neither PostgreSQL nor PgBouncer will run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def unprivileged_folder():
    folder = Path(tempfile.mkdtemp(prefix="flowlane-postgres-"))
    if account := unprivileged():
        os.chown(folder, account["user"], account["group"])
    return folder


class PostgresServer:
    def __enter__(self):
        if programs() is None:
            raise RuntimeError("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        self.port = free_port()
        self.url = f"postgresql://flowlane@127.0.0.1:{self.port}/postgres"
        self._folder = unprivileged_folder()
        try:
            self._run("initdb", "--username=flowlane", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
            with (self._folder / "data/postgresql.conf").open("a") as settings:
                settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n")
                settings.write("max_connections = 200\n")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            if (self._folder / "data/postmaster.pid").exists():
                self.stop("immediate")
        finally:
            shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **unprivileged())
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text()[-2000:] if log.exists() else ''}")


def main(command):
    if not command:
        return __doc__
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the server is removed then too
    with PostgresServer() as server:
        return subprocess.call(command, env=os.environ | {VARIABLE: server.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

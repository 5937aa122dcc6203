"""A copy of the Django example, and its processes."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict

from tests.examples.programs import EXAMPLES


class Project:
    def __init__(self, folder, url=None):
        self.folder = folder / "service"
        shutil.copytree(EXAMPLES / "django_loans", self.folder, ignore=shutil.ignore_patterns("*.db*"))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("PG", "DJANGO"))}
        for name, value in conninfo_to_dict(url or "").items():
            self.environment["PGDATABASE" if name == "dbname" else f"PG{name.upper()}"] = value

    def add_settings(self, text):
        with (self.folder / "bank/settings.py").open("a") as file:
            print(text, file=file)

    def run(self, *arguments, status=0):
        """Gives what Python has printed with these arguments: after a failure, its errors."""
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True, "text": True}
        finished = subprocess.run([sys.executable, *arguments], **options)
        assert finished.returncode == status, finished.stdout + finished.stderr
        return finished.stderr if status else finished.stdout

    def spawn(self, stack, *arguments, **options):
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, start_new_session=True, **options)
        stack.callback(kill, process)
        return process


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()

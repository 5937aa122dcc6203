"""Runs the named benchmarks, or all of them, each in a process of its own."""

import argparse
import os
import platform
import sqlite3
import subprocess
import sys

NAMES = (
    "throughput",
    "costs",
    "startup",
    "pauses",
    "growth",
    "extremes",
    "nodes",
    "real_loads",
    "outbox",
    "production",
    "diagnosis",
    "feel",
    "server",
    "console",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)!r}; there are {', '.join(NAMES)}")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    failed = False
    for name in names:
        print(f"\n## {name}", flush=True)
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

"""The command line. It uses the public API only, and `import flowlane` never loads it."""

from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs one command, by default that of `sys.argv`, and raises `SystemExit` with its status."""
    try:
        from flowlane.cli.app import app
    except KeyboardInterrupt:
        raise SystemExit(1) from None
    app(arguments, prog_name="flowlane")

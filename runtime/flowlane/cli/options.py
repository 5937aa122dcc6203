"""The options that several commands share, as annotations for their parameters."""

from typing import Annotated

import typer

DEFAULT_DATABASE = "flowlane.db"

Database = Annotated[
    str, typer.Option("--db", envvar="FLOWLANE_DB", metavar="PATH", help="A SQLite file or a postgresql:// URL.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
WorkerNames = Annotated[
    list[str] | None,
    typer.Option("--workers", metavar="MODULE:NAME", help="A Workers or an Engine with handlers. May be repeated."),
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="A variable: JSON if it reads so, else text. May be repeated."),
]
VariablesFile = Annotated[
    str | None, typer.Option("--vars", metavar="FILE", help="A JSON object of variables; - is standard input.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]

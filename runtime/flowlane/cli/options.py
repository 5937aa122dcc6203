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
Connectors = Annotated[
    list[str] | None,
    typer.Option("--connectors", metavar="NAMES", help="Those to turn on, of http,webhook,agent,mail,message."),
]
ConnectorHosts = Annotated[
    list[str] | None,
    typer.Option("--connector-host", metavar="HOST", help="One that connectors may reach, or '*'. May be repeated."),
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="A variable: JSON if it reads so, else text. May be repeated."),
]
VariablesFile = Annotated[
    str | None, typer.Option("--vars", metavar="FILE", help="A JSON object of variables; - is standard input.")
]
BusinessId = Annotated[str | None, typer.Option(metavar="ID", help="The instance's id in your own terms.")]
ProcessId = Annotated[str | None, typer.Option("--process", metavar="ID", help="Only those of this process.")]
JobType = Annotated[str | None, typer.Option(metavar="TYPE", help="Only those of jobs of this type.")]
ErrorType = Annotated[str | None, typer.Option(metavar="TYPE", help="Only those of this kind, as JOB_NO_RETRIES.")]
Limit = Annotated[int | None, typer.Option(min=0, metavar="N", help="At most so many.")]
After = Annotated[int | None, typer.Option(min=0, metavar="KEY", help="Only those after this one: the next page.")]
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="BPMN, DMN and form files, or folders of them.")]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Do not tell what happens on the way.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]
Timezone = Annotated[
    str | None,
    typer.Option(metavar="ZONE", help="Of the deployed cron timers and calendar days, such as Europe/Berlin."),
]

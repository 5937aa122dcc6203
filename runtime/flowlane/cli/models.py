"""The commands that need no database."""

from typing import Annotated

import typer

from flowlane.cli import inputs, options, phrases, terminal
from flowlane.cli.connectors import load_connectors
from flowlane.cli.session import make_engine
from flowlane.linting import lint_with
from flowlane_mappings.feel import FeelWarning, compile_expression, compile_unary_tests


def lint(
    files: options.Files,
    workers: options.WorkerNames = None,
    connectors: options.Connectors = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Find what deploys but goes wrong later."""
    turned_on = load_connectors(connectors, None, serves=True)
    handlers = make_engine(":memory:", workers, connectors=turned_on, create=True) if workers or turned_on else None
    findings = lint_with(tuple(files), handlers, only_connectors=not workers)
    errors = sum(each.severity == "error" for each in findings)
    if as_json:
        terminal.print_json(findings)
    else:
        for each in findings:
            severity = (f"{each.severity}: ", "bold red" if each.severity == "error" else "bold yellow")
            place = (f"{each.file}:{each.line}: ", "bold")
            terminal.result(place, severity, terminal.paragraph(each.message), (f" [{each.rule}]", "dim"))
        counts = f"{phrases.count(errors, 'error')}, {phrases.count(len(findings) - errors, 'warning')}."
        terminal.note(counts if findings else "Nothing found.")
    if errors or (strict and findings):
        raise typer.Exit(1)


def feel(
    expression: Annotated[str, typer.Argument(metavar="EXPRESSION", help="With or without its leading =.")],
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    tested: Annotated[
        str | None, typer.Option("--test", metavar="VALUE", help="Read it as unary tests, and try them on this.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Evaluate a FEEL expression, and say why a part of it is null."""
    variables = inputs.variables(assignments, variables_file)
    warnings: list[FeelWarning] = []
    try:
        if tested is None:
            value = compile_expression(expression.lstrip().removeprefix("=")).run_json(variables, None, warnings)
        else:
            value = compile_unary_tests(expression).run(inputs.value(tested, "--test"), variables, None, warnings)
    finally:
        for warning in dict.fromkeys(warnings):
            terminal.complain(warning, kind="warning")
    terminal.print_json(value, one_line=as_json or len(phrases.value(value, None)) <= 80)

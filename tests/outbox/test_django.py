"""The Django app, in a copy of the example's project. Django's settings are global, so each test has a process."""

import json
import textwrap
from urllib.parse import urlsplit

import pytest

from tests.examples.django_project import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def in_shell(project, code):
    project.run("manage.py", "migrate")
    return project.run("manage.py", "shell", "--no-imports", "-c", textwrap.dedent(code))


def test_the_command_is_the_whole_command_line_on_the_projects_database(project):
    def flowlane(*arguments, **options):
        return project.run("manage.py", "flowlane", *arguments, **options)

    in_shell(
        project,
        """
        from flowlane.contrib.django import outbox
        outbox.start("loan", {"loanId": "L-1"}, business_id="L-1")
    """,
    )
    deployment = json.loads(flowlane("deploy", "--json", "--settings", "bank.settings"))
    assert [each["process_id"] for each in deployment["processes"]] == ["loan"]
    assert (project.folder / "loans.flowlane.db").exists()
    assert flowlane("lint", "--strict", "--json").strip() == "[]"
    flowlane("work", "--until-idle")
    assert "WAITING_FOR_USER" in flowlane("why", "--business-id", "L-1")
    assert "missing.bpmn" in flowlane("deploy", "missing.bpmn", status=1)
    assert "publish" in flowlane("--help")


def test_only_work_runs_the_handlers_also_without_manage_py(project):
    (project.folder / "loans/workers.py").write_text(
        textwrap.dedent("""
        from flowlane import Workers
        from loans.models import Loan

        workers = Workers()

        @workers.worker("book-payout")
        async def book():
            await Loan.objects.acreate(id="async", amount=1)

        def mark(job, call_next):
            Loan.objects.create(id="wrapped", amount=1)
            return call_next(job)

        @workers.worker("other", transactional=True)
        def other():
            from django.db import connection
            assert connection.in_atomic_block
    """)
    )
    project.add_settings('FLOWLANE = {"DATABASE": "flows.db", "THREAD_MIDDLEWARE": ["loans.workers.mark"]}')
    in_shell(
        project,
        """
        from io import StringIO
        from django.core.management import call_command
        from flowlane import Resource
        from flowlane.contrib.django import engine, process_folders

        call_command("flowlane", "deploy", stdout=(output := StringIO()))
        assert "loan.bpmn" in output.getvalue()
        engine.start("loan", {"loanId": "1"}, start_at="book-payout")
        text = (process_folders()[0] / "loan.bpmn").read_text()
        engine.deploy(Resource("loan.bpmn", text.replace('type="book-payout"', 'type="other"')))
        engine.start("loan", {"loanId": "2"}, start_at="book-payout")
        engine.settle()
        assert [job.attempts for job in engine.query.jobs()] == [0, 0]
    """,
    )
    work = ("-m", "flowlane", "work", "--until-idle", "--db", "flows.db", "--workers")
    assert "set DJANGO_SETTINGS_MODULE" in project.run(*work, "loans.workers:workers", status=1)
    project.environment["DJANGO_SETTINGS_MODULE"] = "bank.settings"
    project.run(*work, "flowlane.contrib.django:engine")
    in_shell(
        project,
        """
        from flowlane.contrib.django import engine
        from loans.models import Loan
        assert (engine.query.jobs(), sorted(Loan.objects.values_list("id", flat=True))) == ([], ["async", "wrapped"])
    """,
    )


def test_a_handler_cannot_commit_or_finish_in_a_broken_transaction(project):
    in_shell(
        project,
        """
        from contextlib import suppress
        from django.db import IntegrityError, transaction
        from flowlane.contrib.django import engine, process_folders
        from flowlane.testing import BlockingTestEngine
        from loans.models import Loan

        def swallow(Loan=Loan, suppress=suppress, IntegrityError=IntegrityError):
            with suppress(IntegrityError):
                Loan.objects.create(id="1", amount=1)

        for end, complaint in ((transaction.commit, "forbidden"), (swallow, "marked for rollback")):
            @engine.worker("book-payout", transactional=True, replace=True)
            def book(Loan=Loan, end=end):
                Loan.objects.create(id="1", amount=1)
                end()

            with BlockingTestEngine(*process_folders(), workers=engine) as flows:
                flows.start("loan", {"loanId": "1"}, start_at="book-payout")
                flows.settle()
                assert complaint in flows.query.jobs()[0].error_message
            assert not Loan.objects.exists()
    """,
    )


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ('FLOWLANE = {"DATBASE": "x"}', "DATABASE"),
        ('FLOWLANE = {"DATABASE": "default"}', "is an alias"),
        ('FLOWLANE = {"USING": "other"}', "not in DATABASES"),
        ('FLOWLANE = {"LIMITS": {"iteration": 1}}', "'iteration'"),
        ('DATABASES["default"]["OPTIONS"] = {}', "flowlane.W001"),
    ],
)
def test_a_wrong_setting_is_named(project, settings, complaint):
    project.add_settings(settings)
    assert complaint in project.run("manage.py", "check", "--fail-level=WARNING", status=1)


def test_on_postgresql_the_default_is_a_schema_in_djangos_database(
    project, postgres_url, postgres_admin, postgres_schema
):
    url, name = urlsplit(postgres_url), f"{postgres_schema} /?%"
    database = {"ENGINE": "django.db.backends.postgresql", "NAME": name, "HOST": url.hostname, "PORT": url.port}
    database |= {"USER": url.username, "PASSWORD": url.password or "p@ss &word=/"}
    database["OPTIONS"] = {"server_side_binding": True, "assume_role": url.username, "connect_timeout": 9}
    project.add_settings(f"DATABASES = {{'default': {database!r}}}")
    postgres_admin.execute(f'CREATE DATABASE "{name}"')
    try:
        in_shell(
            project,
            """
            from django.db import connection
            from flowlane.contrib.django import engine, outbox, process_folders

            engine.deploy(*process_folders())
            outbox.start("loan", {"loanId": "1"})
            outbox.start("lone")
            engine.settle()
            assert len(outbox.failed()) == 1
            cursor = connection.cursor()
            assert cursor.execute("SELECT count(*) FROM flowlane.instances").fetchall() == [(1,)]
        """,
        )
    finally:
        postgres_admin.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_an_async_handler_is_in_the_tests_transaction(kind, request, tmp_path):
    project = Project(tmp_path, request.getfixturevalue("postgres_url") if kind == "postgres" else None)
    project.add_settings(
        f'DATABASES["default"]["TEST"] = {{"NAME": {"async_handlers" if kind == "postgres" else None!r}}}'
    )
    (project.folder / "loans/tests.py").write_text(
        textwrap.dedent("""
        import pytest
        from django.core.management import CommandError, call_command
        from flowlane.contrib.django import engine, process_folders
        from loans.models import Loan

        @engine.worker("book-payout", replace=True)
        async def book():
            await Loan.objects.acreate(id="by-handler", amount=await Loan.objects.acount())

        @pytest.mark.parametrize("again", [1, 2])
        def test_it(db, flowlane_override, again):
            flows = flowlane_override(engine, *process_folders())
            Loan.objects.create(id="by-test", amount=1)
            engine.start("loan", {"loanId": "1"}, start_at="book-payout")
            flows.settle()
            assert Loan.objects.get(id="by-handler").amount == 1
            with pytest.raises(CommandError, match="overridden"):
                call_command("flowlane", "deploy")
    """)
    )
    assert "2 passed" in project.run("-m", "pytest", "-q", "-W", "error")

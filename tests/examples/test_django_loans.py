"""The loan service's own tests on both databases, and the service itself under gunicorn."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import islice

import httpx
import psycopg
import pytest

from flowlane import BlockingEngine
from tests.examples.django_project import Project, kill
from tests.postgres_server import PostgresServer, programs

LOANS = [f"L-{n}" for n in range(40)]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_its_own_tests_pass_and_never_open_the_real_database(kind, request, tmp_path):
    service = Project(tmp_path, request.getfixturevalue("postgres_url") if kind == "postgres" else None)
    assert "4 passed" in service.run("-m", "pytest", "-q", "-W", "error")
    assert list(service.folder.rglob("*.db*")) == []
    service.run("manage.py", "makemigrations", "--check", "--dry-run")


@pytest.mark.timeout(240)
def test_each_loan_is_paid_once_through_kills_and_a_restart_of_the_database(postgres_url, tmp_path):
    if programs() is None:
        pytest.skip("PostgreSQL is not installed here, so there is none that this test could restart")
    with ExitStack() as stack:
        server = stack.enter_context(PostgresServer())
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))  # it outlives each gunicorn
        service = Project(tmp_path, server.url)
        service.run("manage.py", "migrate")
        service.run("manage.py", "flowlane", "deploy")
        engine = stack.enter_context(BlockingEngine(server.url))
        pool = stack.enter_context(ThreadPoolExecutor(4))

        def gunicorn():
            arguments = ["bank.wsgi", "--preload", "--workers=2", f"--bind=fd://{listener.fileno()}"]
            return service.spawn(stack, "-m", "gunicorn", *arguments, pass_fds=[listener.fileno()])

        def worker():
            return service.spawn(stack, "manage.py", "flowlane", "work", "--quiet")

        def post(path, **form):
            for _ in range(20):  # as a client would, after a broken connection or an error
                with suppress(httpx.TransportError):
                    if httpx.post(url + path, data=form, timeout=30, verify=False, trust_env=False).is_success:
                        return
            pytest.fail(f"{path} keeps failing")

        def apply(loan):
            post("/loans", loan_id=loan, amount=100)

        def approve(loan):
            post(f"/loans/{loan}/review", verdict="approve")

        def wait_for(count, type):
            list(islice((each for each in engine.events() if each.type == type), count))

        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        web, work = gunicorn(), worker()
        applications = pool.map(apply, LOANS)
        next(applications)
        kill(web)
        gunicorn()
        list(applications)
        wait_for(len(LOANS), "USER_TASK.CREATED")

        approvals = pool.map(approve, LOANS[:20])
        wait_for(3, "JOB.ACTIVATED")
        kill(work)
        worker()
        list(approvals)
        wait_for(20, "JOB.COMPLETED")

        engine.close()
        server.stop("immediate")
        server.start()
        list(pool.map(approve, LOANS[20:]))
        list(pool.map(lambda loan: post("/webhooks/bank", event_id=f"for-{loan}", loan_id=loan), LOANS * 2))

        results = [engine.result(each.key, timeout=100) for each in engine.query.instances()]
        assert len(engine.query.messages()) == len(LOANS)
        assert [each for each in engine.events(follow=False) if each.type == "JOB.FAILED"] == []
        with psycopg.connect(server.url) as connection:
            payouts = connection.execute("SELECT loan_id, id FROM loans_payout").fetchall()
            assert connection.execute("SELECT id FROM flowlane_outbox WHERE refusal IS NOT NULL").fetchall() == []
        assert sorted(payouts) == sorted((each["loanId"], each["payoutId"]) for each in results)
        assert sorted(loan for loan, _ in payouts) == sorted(LOANS)

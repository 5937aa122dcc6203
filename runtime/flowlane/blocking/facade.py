"""`Engine`'s methods without `await`. Each is named here, so that editors and type checkers know its signature."""

import os
from collections.abc import Callable, Coroutine, Iterable, Iterator
from datetime import datetime
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from flowlane.arguments import Duration
from flowlane.blocking.session import SESSIONS, Session, is_on, wait_for
from flowlane.clock import Clock
from flowlane.engine import Engine
from flowlane.errors import EngineUnavailable, Rejected
from flowlane.limits import Limits
from flowlane.query import Query
from flowlane.views import Event, Started
from flowlane.workers.hosting import HandlerHost, Handlers
from flowlane.workers.registry import Middleware, ThreadMiddleware, Worker, Workers
from flowlane.workers.runner import current_run, including_host

if TYPE_CHECKING:
    from flowlane.outbox.base import BaseOutbox

P = ParamSpec("P")
T = TypeVar("T")


def _call(method: Callable[Concatenate[Engine, P], Coroutine[Any, Any, T]]) -> "Callable[Concatenate[Any, P], T]":
    @wraps(method)
    def blocking(self: "BlockingEngine", /, *arguments: P.args, **options: P.kwargs) -> T:
        # By its name, since a test engine has its own version of some.
        result: T = self._wait(name, lambda engine: getattr(engine, name)(*arguments, **options))
        return result

    name = method.__name__
    return blocking


def _query(method: Callable[Concatenate[Query, P], Coroutine[Any, Any, T]]) -> "Callable[Concatenate[Any, P], T]":
    @wraps(method)
    def blocking(self: "BlockingQuery", /, *arguments: P.args, **options: P.kwargs) -> T:
        return self._engine._wait("query", lambda engine: method(engine.query, *arguments, **options))

    return blocking


class BlockingQuery:
    """`engine.query` without `await`."""

    def __init__(self, engine: "BlockingEngine") -> None:
        self._engine = engine

    ad_hoc_elements = _query(Query.ad_hoc_elements)
    callers = _query(Query.callers)
    candidate_groups = _query(Query.candidate_groups)
    definition = _query(Query.definition)
    definitions = _query(Query.definitions)
    diagram = _query(Query.diagram)
    document = _query(Query.document)
    element_counts = _query(Query.element_counts)
    elements = _query(Query.elements)
    embedded_form = _query(Query.embedded_form)
    evaluate = _query(Query.evaluate)
    flows_taken = _query(Query.flows_taken)
    form = _query(Query.form)
    history = _query(Query.history)
    incidents = _query(Query.incidents)
    instance = _query(Query.instance)
    instances = _query(Query.instances)
    jobs = _query(Query.jobs)
    messages = _query(Query.messages)
    newest_instances = _query(Query.newest_instances)
    newest_messages = _query(Query.newest_messages)
    process_counts = _query(Query.process_counts)
    scopes = _query(Query.scopes)
    search = _query(Query.search)
    source = _query(Query.source)
    start_form_key = _query(Query.start_form_key)
    stats = _query(Query.stats)
    subscriptions = _query(Query.subscriptions)
    throttles = _query(Query.throttles)
    timers = _query(Query.timers)
    user_tasks = _query(Query.user_tasks)
    variable_history = _query(Query.variable_history)
    variables = _query(Query.variables)


class BlockingEngine(HandlerHost):
    """An `Engine` whose methods need no `await`, for Django and scripts. Any thread may call it.

    It opens on first use in each process, also after a fork, and runs on a thread of its own from then on. It closes
    on `close()`, on leaving `with`, or when the program exits.
    """

    def __init__(
        self,
        database: str | os.PathLike[str],
        *,
        clock: Clock | None = None,
        run_workers: bool = True,
        middleware: Iterable[Middleware] = (),
        retention: Duration | None = None,
        limits: Limits | None = None,
        grace: Duration = 5,
        outbox: "BaseOutbox | None" = None,
        thread_middleware: Iterable[ThreadMiddleware] = (),
        encryption_keys: Iterable[str | bytes] | None = None,
    ) -> None:
        self.outbox = outbox
        self._handlers = Handlers(middleware, thread_middleware, outbox)
        self._options: dict[str, Any] = {
            "clock": clock,
            "run_workers": run_workers,
            "retention": retention,
            "limits": limits,
            "grace": grace,
            "outbox": outbox,
        }
        checked = Engine(database, **self._options, encryption_keys=encryption_keys)  # here, and not on first use
        self.limits, self._keyring = checked.limits, checked._keyring
        self._options["encryption_keys"] = self._keyring and self._keyring.given
        self.query = BlockingQuery(self)
        self._database = os.fspath(database)
        self._session: Session | None = None
        self._stand_in: Engine | None = None
        SESSIONS.watch_process()

    activate_ad_hoc = _call(Engine.activate_ad_hoc)
    activate_jobs = _call(Engine.activate_jobs)
    assign_user_task = _call(Engine.assign_user_task)
    backup = _call(Engine.backup)
    broadcast_signal = _call(Engine.broadcast_signal)
    cancel = _call(Engine.cancel)
    claim_user_task = _call(Engine.claim_user_task)
    compact = _call(Engine.compact)
    complete_job = _call(Engine.complete_job)
    complete_user_task = _call(Engine.complete_user_task)
    correlate_message = _call(Engine.correlate_message)
    delete_definition = _call(Engine.delete_definition)
    delete_document = _call(Engine.delete_document)
    delete_instance = _call(Engine.delete_instance)
    delete_messages = _call(Engine.delete_messages)
    deploy = _call(Engine.deploy)
    evaluate_conditions = _call(Engine.evaluate_conditions)
    evaluate_decision = _call(Engine.evaluate_decision)
    fail_job = _call(Engine.fail_job)
    migrate = _call(Engine.migrate)
    modify = _call(Engine.modify)
    pause_jobs = _call(Engine.pause_jobs)
    prune = _call(Engine.prune)
    publish_message = _call(Engine.publish_message)
    read_document = _call(Engine.read_document)
    reencrypt = _call(Engine.reencrypt)
    release_jobs = _call(Engine.release_jobs)
    resolve_incident = _call(Engine.resolve_incident)
    result = _call(Engine.result)
    resume = _call(Engine.resume)
    resume_jobs = _call(Engine.resume_jobs)
    run = _call(Engine.run)
    set_variables = _call(Engine.set_variables)
    settle = _call(Engine.settle)
    start = _call(Engine.start)
    store_document = _call(Engine.store_document)
    suspend = _call(Engine.suspend)
    throttle = _call(Engine.throttle)
    throw_error = _call(Engine.throw_error)
    update_job = _call(Engine.update_job)
    update_user_task = _call(Engine.update_user_task)
    why = _call(Engine.why)
    why_message = _call(Engine.why_message)

    @property
    def is_saturated(self) -> bool:
        """Whether the limit `queued_commands` is reached, so that a server had better turn requests away."""
        return self._engine().is_saturated

    def now(self) -> datetime:
        """The time by which the engine goes."""
        return self._engine().now()

    def events(
        self, instance_key: int | Started | None = None, *, after: int | None = None, follow: bool = True
    ) -> Iterator[Event]:
        """Follows committed history, whichever process wrote it: from its beginning, or after a `position`.

        With an instance's key it ends after that instance's last event. Otherwise it goes on until the engine closes.
        Without `follow` it also ends as soon as it has caught up.
        """
        engine = self._engine_to_wait_for()
        loop, events = engine._scheduler.loop, engine.events(instance_key, after=after, follow=follow)

        async def next_event() -> Event | None:
            return await anext(events, None)

        try:
            while event := wait_for(next_event(), loop, engine._inbox_during("events")):
                yield event
        except EngineUnavailable as error:
            if error.__cause__ is not None or not follow:
                raise

    def provide(self, type: Any, value: Any) -> None:
        """Gives the value to every handler parameter that is annotated with the type."""
        with SESSIONS.lock:
            super().provide(type, value)
            self._update_session()

    def include(self, workers: "Workers | HandlerHost") -> None:
        """Adds handlers, before or after the engine opens. Of another engine, also its middleware and its values."""
        with SESSIONS.lock:
            super().include(workers)
            for worker in (
                self._handlers.workers._all() if self._live_session() and self._options["run_workers"] else ()
            ):
                self._check_outbox(worker)  # here, since the engine's own thread could tell nobody
            self._update_session()

    def open(self) -> Self:
        """Opens it now, rather than on first use."""
        self._engine()
        return self

    def close(self) -> None:
        """Gives handlers their grace period and lets go of the database. A later call opens it again."""
        if including_host(self) is not None:
            raise Rejected("INVALID_STATE", "a handler cannot call close(), which would wait for that very handler")
        with SESSIONS.lock:
            session = self._live_session()
        if session is not None:
            session.leave()
            session.closed.wait()

    def __enter__(self) -> Self:
        return self.open()

    def __exit__(self, *error: object) -> None:
        self.close()

    def _add(self, worker: Worker) -> None:
        with SESSIONS.lock:
            super()._add(worker)
            self._update_session()

    def _update_session(self) -> None:
        if session := self._live_session():
            session.engine._handlers.provided.update(self._handlers.provided)
            session.soon(session.engine.include, self)

    def _locate_database(self) -> str:
        return self._database

    def _live_session(self) -> Session | None:
        return self._session if self._session in SESSIONS.live else None

    def _wait(self, name: str, call: Callable[[Engine], Coroutine[Any, Any, T]]) -> T:
        engine = self._engine_to_wait_for()
        loop = engine._scheduler.loop
        return wait_for(call(engine), loop, engine._inbox_during(name))

    def _engine_to_wait_for(self) -> Engine:
        engine = self._engine()
        if is_on(engine._scheduler.loop):
            raise EngineUnavailable(
                "an async handler or middleware cannot call a BlockingEngine, which would wait for its own thread. "
                "Make the handler a plain `def`, or make the call through asyncio.to_thread"
            )
        return engine

    def _engine(self) -> Engine:
        if isinstance(host := including_host(self), Engine) and host._scheduler.pid == os.getpid():
            return host
        if self._stand_in is not None:
            return self._stand_in
        with SESSIONS.lock:
            if (session := self._live_session()) is None:
                if (run := current_run.get()) and run.abandoned:
                    raise EngineUnavailable("the engine has been closed, and this handler's job was given back")
                engine = Engine(self._locate_database(), **self._options)
                engine.include(self)
                session = self._session = Session(engine)
        session.opened.result()
        return session.engine

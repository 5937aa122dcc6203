"""A real server on loopback, on a thread of its own, for tests that drive a browser without `await`."""

import json
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from anyio.from_thread import start_blocking_portal

from flowlane import Resource
from flowlane.server import Credentials, Settings, create_app
from tests.scenario import Scenario

EXAMPLES = Path(__file__).parents[4] / "examples"
ORDER = EXAMPLES / "order_payment" / "order.bpmn"


def form(components):
    return Resource("f.form", json.dumps({"id": "f", "type": "default", "components": components}).encode())


def task_model(inside=""):
    return f'<startEvent id="s"/><userTask id="u" name="Check"><zeebe:userTask/>{inside}</userTask>\ns -> u'


class Site:
    def __init__(self, portal, shop, listener):
        self._listener = listener
        self._portal = portal
        self.shop = shop
        self.engine = shop.engine
        self.query = shop.query
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def run(self, coroutine):
        return self._portal.call(lambda: coroutine)

    def deploy(self, model):
        """A body as `Scenario.deploy` takes it, a path or a `Resource`."""
        return self.run(self.engine.deploy(model) if isinstance(model, Path | Resource) else self.shop.deploy(model))

    def start(self, variables=None, process_id="p", **options):
        return self.run(self.shop.start(variables, process_id, **options))

    def open_form(self, page, components, variables, inside=""):
        """Starts an instance, and goes to its task."""
        self.deploy(form(components))
        self.deploy(task_model(f'<zeebe:formDefinition formId="f"/>{inside}'))
        running = self.start(variables)
        page.goto(f"{self.url}/tasks/{self.run(self.query.user_tasks())[-1].key}")
        return running

    @contextmanager
    def serving(self, *, users=None, roles=None, wrap=lambda app: app):
        app = wrap(create_app(self.engine, Settings(credentials=Credentials(users=users or {}), roles=roles)))
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, access_log=False, ws="none"))
        with self._listener.dup() as listener:
            running = self._portal.start_task_soon(server.serve, [listener])
            try:
                yield self
            finally:
                server.should_exit = True
                running.result()


@contextmanager
def open_site(database, clock, listener):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Scenario(database, clock)) as shop:
        yield Site(portal, shop, listener)

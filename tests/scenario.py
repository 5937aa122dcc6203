"""An engine on a real database and a manual clock, with short words for what tests do and look at."""

from flowlane import Engine, Resource, Workers
from tests.models import bpmn, process


class Scenario:
    def __init__(self, database, clock):
        self.database = database
        self.clock = clock
        self.workers = Workers()
        self.options = {}

    async def __aenter__(self):
        self.engine = Engine(self.database, clock=self.clock, **self.options)
        self.engine.include(self.workers)
        self.query = self.engine.query
        await self.engine.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self.engine.__aexit__(*error)

    async def restart(self, **options):
        """The options, such as `limits`, are those of `Engine`. Only the handlers in `workers` carry over."""
        await self.__aexit__(None, None, None)
        self.options |= options
        await self.__aenter__()

    async def before_command(self):
        """A hook, called before an instance is started, a job is completed or the clock moves."""

    async def deploy(self, body, name="model.bpmn"):
        """A body without a <process> is that of the process `p`."""
        return await self.engine.deploy(Resource(name, bpmn(body if "<process" in body else process(body))))

    async def start(self, variables=None, process_id="p", **options):
        await self.before_command()
        return Running(self, (await self.engine.start(process_id, variables, **options)).key)

    async def advance(self, delta):
        await self.before_command()
        self.clock.advance(delta)
        await self.engine.settle()


class Running:
    def __init__(self, scenario, key):
        self._scenario = scenario
        self.key = key

    async def state(self):
        return (await self._scenario.query.instance(self.key)).state

    async def variables(self):
        return await self._scenario.query.variables(self.key)

    async def elements(self, state):
        found = await self._scenario.query.elements(self.key)
        return [each for each in found if each.state == state and each.element_type != "PROCESS"]

    async def active(self):
        return [element.element_id for element in await self.elements("ACTIVE")]

    async def completed(self):
        return [element.element_id for element in await self.elements("COMPLETED")]

    async def terminated(self):
        return [element.element_id for element in await self.elements("TERMINATED")]

    async def jobs(self):
        return await self._scenario.query.jobs(instance_key=self.key)

    async def open_jobs(self):
        return [job.type for job in await self.jobs()]

    async def incidents(self):
        return await self._scenario.query.incidents(instance_key=self.key)

    async def history(self, *types):
        events = await self._scenario.query.history(self.key)
        return [event for event in events if not types or event.type in types]

    async def complete(self, job_type, variables=None):
        await self._scenario.before_command()
        job = next(job for job in await self.jobs() if job.type == job_type)
        await self._scenario.engine.complete_job(job.key, variables)

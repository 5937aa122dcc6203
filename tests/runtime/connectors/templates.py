"""Elements as Camunda's templates write them: one input mapping or property for each field."""

from xml.sax.saxutils import quoteattr


def mappings(inputs, outputs=()):
    """A source of None is left out, as in a field that is empty."""
    entries = [("input", *each) for each in inputs.items()] + [("output", *each) for each in dict(outputs).items()]
    lines = (
        f"<zeebe:{kind} {'' if source is None else f'source={quoteattr(source)}'} target='{target}'/>"
        for kind, target, source in entries
    )
    return f"<zeebe:ioMapping>{''.join(lines)}</zeebe:ioMapping>"


def headers(**entries):
    lines = (f"<zeebe:header key='{name}' value={quoteattr(value)}/>" for name, value in entries.items())
    return f"<zeebe:taskHeaders>{''.join(lines)}</zeebe:taskHeaders>"


def properties(entries):
    lines = (f"<zeebe:property name='{name}' value={quoteattr(value)}/>" for name, value in entries.items())
    return f"<zeebe:properties>{''.join(lines)}</zeebe:properties>"


def task(type, inputs, id="task", retries=1, **entries):
    inside = mappings(inputs) + headers(**{"resultVariable": "result"} | entries)
    return f'<job id="{id}" type="{type}" retries="{retries}">{inside}</job>'


async def run_task(shop, type, inputs, variables=None, **options):
    await shop.deploy(f'<startEvent id="s"/>{task(type, inputs, **options)}\ns -> task')
    instance = await shop.start(variables)
    await shop.engine.settle()
    return instance


async def complaint(instance):
    [incident] = await instance.incidents()
    return incident.message


async def all_that_is_stored(shop):
    return repr([event async for event in shop.engine.events(follow=False)])

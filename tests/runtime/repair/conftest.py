import pytest


@pytest.fixture(params=["cached", "restarted"])
def pause(request, shop):
    """Each test runs twice: on the state in memory, and on what a restart loads."""

    async def restart_or_not():
        if request.param == "restarted":
            await shop.restart()

    return restart_or_not


@pytest.fixture
def modify(shop, pause):
    async def run(instance, **instructions):
        await pause()
        await shop.engine.modify(instance.key, **instructions)
        await pause()

    return run


@pytest.fixture
def migrate(shop, pause):
    async def run(instance, target, **options):
        await shop.deploy(target)
        await pause()
        plan = await shop.engine.migrate(instance.key, **options)
        await pause()
        return plan

    return run

import inspect

from omadigest.panel.worker import Worker


def test_work_that_is_spawned_after_the_stop_is_dropped():
    ran = []

    async def note():
        ran.append(True)

    worker, late = Worker(), note()
    worker.stop()
    worker.spawn(late)
    assert (ran, inspect.getcoroutinestate(late)) == ([], inspect.CORO_CLOSED)

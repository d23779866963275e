import asyncio

from agents.chains.timed import if_slower_than, repeat
from agents.core.action import Action


class Note(Action):
    def __init__(self, *errors):
        super().__init__()
        self.errors, self.runs, self.succeeded = list(errors), 0, asyncio.Event()

    async def run(self, now):
        self.runs += 1
        if self.errors:
            raise self.errors.pop()
        self.succeeded.set()


async def test_a_repeated_action_outlives_its_failures(caplog):
    note = Note(OSError("disk full"), ValueError("a fault"))
    task = asyncio.create_task(repeat(note, 0.01, expected=(OSError,)))
    await asyncio.wait_for(note.succeeded.wait(), 30)
    task.cancel()
    logged = [record for record in caplog.records if record.name == "agents.chains.timed"]
    assert [(record.message, bool(record.exc_info)) for record in logged] == [
        ("The timed action Note failed.", True),
        ("disk full", False),
    ]


async def test_only_slow_work_gets_its_note():
    slow, quick = Note(), Note()
    async with if_slower_than(0.01, quick):
        pass
    async with if_slower_than(0.02, slow):
        await asyncio.wait_for(slow.succeeded.wait(), 30)
    assert (slow.runs, quick.runs) == (1, 0)

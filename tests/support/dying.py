"""`python dying.py KEY ARGUMENT…` is `paperroute ARGUMENT…`, killed as soon as a stage of KEY has ended."""

import os
import signal
import sys

from agents.chains import executor
from bot.cli import main

if __name__ == "__main__":
    key, run_stage = sys.argv.pop(1), executor._Run.side_by_side

    async def run_and_die(run, units):
        await run_stage(run, units)
        if units is run.chain.stage.units and units[0].key == key:
            os.kill(os.getpid(), signal.SIGKILL)

    executor._Run.side_by_side = run_and_die
    main()

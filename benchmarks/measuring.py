"""The CPU time, wall time and memory of a command and of everything that it starts. Linux only."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

PAPERROUTE = str(Path(sys.executable).with_name("paperroute"))
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float  # of the largest process
    output: str


def environment(folder: Path) -> dict[str, str]:
    """A database of its own, loopback only, and none of the caller's tokens or model."""
    theirs = ("PAPERROUTE_", "SLACK_", "DISCORD_", "OPENAI_")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(theirs) and not k.lower().endswith("_proxy")}
    return kept | {
        "PAPERROUTE_DATABASE_URL": f"sqlite:///{folder}/paperroute.db",
        "PAPERROUTE_ALLOW_HOSTS": "127.0.0.1",
        "PAPERROUTE_HOST_DELAY": "0",
        "PAPERROUTE_TIMEZONE": "UTC",
    }


def measure(command: Sequence[str], folder: Path, lines: str = "", more: Mapping[str, str] | None = None) -> Cost:
    # Orphans, such as a sandbox that outlives its worker, become ours to wait for, so that their time is counted.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    with TemporaryFile("w+") as given, TemporaryFile("w+") as printed:
        given.write(lines)
        given.seek(0)
        started = time.perf_counter()
        env = environment(folder) | dict(more or {})
        process = subprocess.Popen(command, stdin=given, stdout=printed, cwd=folder, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        usages = [usage]
        with suppress(ChildProcessError):
            while True:
                usages.append(os.wait4(-1, 0)[2])
        printed.seek(0)
        output = printed.read()
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} ended with {process.returncode}:\n{output[-1000:]}")
    cpu = sum(one.ru_utime + one.ru_stime for one in usages)
    return Cost(cpu, wall, max(one.ru_maxrss for one in usages) / 1024, output)

"""A throw-away PostgreSQL server on loopback, from the programs that are installed."""

import os
import secrets
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import mkdtemp

import psycopg


def programs():
    """Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Server:
    def __init__(self, *, durable=False):
        self.password = secrets.token_hex(8)
        self._durable = durable
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self._folder = Path(mkdtemp(prefix="paperroute-postgresql-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL does not run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(self.password)
        (self._folder / "password").chmod(0o644)
        self._run("initdb", "-U", "tester", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name):
        return f"postgresql://tester:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """In place of the last one, whose many files are quickest to remove before they reach the disk."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute("DROP DATABASE IF EXISTS test WITH (FORCE)")
            connection.execute("CREATE DATABASE test")
        return self.url("test")

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

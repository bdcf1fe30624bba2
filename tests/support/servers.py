"""Throwaway servers on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psycopg
import pytest


def require(found, what):
    """Skip a test whose program is missing. Where REQUIRE_SERVERS is set, as in CI, fail it instead."""
    if found:
        return found
    (pytest.fail if os.environ.get("REQUIRE_SERVERS") else pytest.skip)(f"{what} is not installed")
    return None


def tool(name):
    """Find what `make tools` has fetched."""
    path = Path(os.environ.get("TEST_TOOLS") or Path(sys.prefix, "tools"), name)
    return require(path if path.exists() else shutil.which(name), f"{name} (see `make tools`)")


@contextmanager
def web_server(answer):
    """Serve on loopback, and give the address. `answer` returns a request's status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, headers, body = answer(self)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)

        do_GET = do_POST = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, what, seconds=120):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def postgres_binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


UNPRIVILEGED = "nobody" if os.geteuid() == 0 else None


class Postgres:
    """A cluster of its own. The server refuses to run as root, so root runs it as `nobody`."""

    def __init__(self, *, durable=False):
        self.binaries = postgres_binaries()
        self.folder = Path(tempfile.mkdtemp(prefix="achievements-pg-"))
        self.port = free_port()
        self._options = "" if durable else "-c fsync=off -c full_page_writes=off -c autovacuum=off"

    def __enter__(self):
        if UNPRIVILEGED:
            shutil.chown(self.folder, UNPRIVILEGED)
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=UNPRIVILEGED, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 {self._options}"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """Stop at once, as a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def execute(self, statements, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            connection.execute(statements)

    def create_role(self, *settings):
        """Create a role that may log in, with these settings of its own, and return its name."""
        name = f"role_{uuid.uuid4().hex[:12]}"
        self.execute(f"CREATE ROLE {name} LOGIN;" + "".join(f"ALTER ROLE {name} SET {s};" for s in settings))
        return name

    def create_database(self, template="template0", options=""):
        """Create a database, and return its URL."""
        name = f"test_{uuid.uuid4().hex[:12]}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} {options}")
        return self.url(name)

    @contextmanager
    def temporary_database(self, template="template0"):
        """Give a database for a block. Dropped at once, its files never reach the disk."""
        url = self.create_database(template)
        yield url
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@contextmanager
def pgbouncer(url, mode, *, size=1, round_robin=False, clients=100):
    """Put a real PgBouncer in front of a database, and give the URL that leads through it."""
    program = require(shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin"), "PgBouncer")
    server, port = psycopg.conninfo.conninfo_to_dict(url), free_port()
    configuration = f"""\
[databases]
pooled = host=127.0.0.1 port={server["port"]} dbname={server["dbname"]} user={server["user"]}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {size}
max_client_conn = {clients}
server_round_robin = {int(round_robin)}
"""

    def is_listening():
        assert process.poll() is None, "PgBouncer has ended"
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.NamedTemporaryFile("w", suffix=".ini") as file:
        print(configuration, file=file, flush=True)
        Path(file.name).chmod(0o644)
        with subprocess.Popen([program, "--quiet", file.name], user=UNPRIVILEGED) as process:
            try:
                wait_for(is_listening, "PgBouncer")
                yield f"postgresql://{server['user']}@127.0.0.1:{port}/pooled"
            finally:
                process.kill()

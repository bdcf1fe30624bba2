"""A real SMTP server on loopback."""

import os
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.servers import free_port


@contextmanager
def smtp_server(folder, security="none", login=None):
    """Give a server, with its `messages` and the `logins` that it heard. Its certificate is trusted."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1", "localhost").configure_cert(context)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    os.environ["SSL_CERT_FILE"] = str(folder / "authority.pem")

    class Handler:
        async def handle_DATA(self, _, session, envelope):  # noqa: N802
            server.messages.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    def check(_, session, envelope, mechanism, given):
        server.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=server.logins[-1] == login, handled=False)

    tls = {"starttls": {"tls_context": context}, "tls": {"ssl_context": context}}.get(security, {})
    options = {"authenticator": check, "auth_require_tls": False, "ready_timeout": 60} | tls
    server = Controller(Handler(), hostname="127.0.0.1", port=free_port(), **options)
    server.messages, server.logins = [], []
    server.start()
    try:
        yield server
    finally:
        server.stop()

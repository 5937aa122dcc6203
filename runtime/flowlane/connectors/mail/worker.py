"""The handler of the mail connector's jobs."""

import smtplib
import socket
import ssl
from contextlib import closing, suppress
from hashlib import sha256
from typing import Any, NamedTuple

import anyio.to_thread

from flowlane import Engine, Job, Workers
from flowlane.connectors.common.documents import Documents
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.hosts import HostNames, Hosts
from flowlane.connectors.common.inputs import Inputs
from flowlane.connectors.common.outcome import Outcome
from flowlane.connectors.common.secrets import Secrets, SecretSource, check_source
from flowlane.connectors.mail.composing import Mail, compose
from flowlane.logs import get_logger
from flowlane_bpmn import connectors

logger = get_logger("flowlane.connectors")

_SILENCE_SECONDS = 30
_JOB_SECONDS = 300


class _Server(NamedTuple):
    host: str
    port: int
    security: str
    login: tuple[str, str] | None


def mail_connector(
    *,
    secrets: SecretSource | None = None,
    allowed_hosts: HostNames = (),
    concurrency: int = 8,
    tls: ssl.SSLContext | None = None,
) -> Workers:
    """The worker that sends mail over SMTP, for `engine.include`. It reaches only the `allowed_hosts`."""
    check_source(secrets)
    hosts, workers = Hosts(allowed_hosts), Workers()

    @workers.worker(connectors.MAIL, concurrency=concurrency, timeout=_JOB_SECONDS)
    async def send_mail(job: Job, engine: Engine) -> dict[str, Any]:
        outcome, used = Outcome(job), Secrets(secrets)
        return await outcome.of_call(_send(job, engine, used, hosts, tls), used, "Sending the mail")

    return workers


async def _send(job: Job, engine: Engine, secrets: Secrets, hosts: Hosts, tls: ssl.SSLContext | None) -> dict[str, Any]:
    inputs = Inputs(job.variables)
    data = inputs.within("data")
    if inputs.text("protocol") not in (None, "smtp") or data.text("smtpActionDiscriminator") not in (
        None,
        "sendEmailSmtp",
    ):
        raise CallRefused(
            "flowlane only sends mail, over SMTP. To read a mailbox, write a handler with a job type of its own."
        )
    server = await _server(inputs, secrets)
    hosts.check(server.host, server.port, f"The host {secrets.hide(server.host)!r}")
    given = data.within("smtpAction")
    action = {
        name: await secrets.reveal_as_written(value, engine, job, f"data.smtpAction.{name}")
        for name, value in given.entries.items()
    }
    documents = Documents(engine)
    attachments = [await documents.read(each) for each in given.items("attachments")]
    # The same in every attempt, so that a recipient's program can tell a repetition.
    unique, now = sha256(job.idempotency_key.encode()).hexdigest()[:32], engine.now()

    def deliver() -> str:
        mail = compose(Inputs(action, "data.smtpAction."), attachments, unique, now)
        try:
            _deliver(mail, server, tls or ssl.create_default_context())
        except (OSError, UnicodeError) as error:
            raise CallFailed(_describe(error)) from None
        return mail.message_id

    message_id = await anyio.to_thread.run_sync(deliver, abandon_on_cancel=True)
    return {"subject": given.get("subject"), "sent": True, "messageId": secrets.hide(message_id, also_short=False)}


async def _server(inputs: Inputs, secrets: Secrets) -> _Server:
    place = Inputs(await secrets.reveal(inputs.within("data", "smtpConfig").entries), "data.smtpConfig.")
    user = Inputs(await secrets.reveal(inputs.within("authentication").entries), "authentication.")
    security = place.choice("smtpCryptographicProtocol", "TLS", "SSL", "NONE") or "TLS"
    if (port := place.count("smtpPort") or (465 if security == "SSL" else 587)) >= 2**16:
        raise place.wrong("smtpPort", "a port")
    kind = user.choice("type", "simple", "noAuth") or ("simple" if user.get("username") else "noAuth")
    login = (user.required("username"), user.required("password")) if kind == "simple" else None
    if login:
        secrets.add(login[1], only_in_failures=True)
    return _Server(place.required("smtpHost").strip(), port, security, login)


def _deliver(mail: Mail, server: _Server, tls: ssl.SSLContext) -> None:
    """To all its recipients or to none, so that another attempt repeats nothing."""
    address = (server.host, server.port, socket.gethostname())
    if server.security == "SSL":
        smtp: smtplib.SMTP = smtplib.SMTP_SSL(*address, timeout=_SILENCE_SECONDS, context=tls)
    else:
        smtp = smtplib.SMTP(*address, timeout=_SILENCE_SECONDS)
    with closing(smtp):
        smtp.ehlo_or_helo_if_needed()
        if server.security == "TLS" and smtp.has_extn("starttls"):
            smtp.starttls(context=tls)
            smtp.ehlo_or_helo_if_needed()
        elif server.security == "TLS":
            logger.warning("a mail server offers no STARTTLS, so the mail and any password go to it unencrypted")
        if server.login:
            smtp.login(*server.login)
        _accepted(smtp.mail(mail.sender))
        for recipient in mail.recipients:
            _accepted(smtp.rcpt(recipient))
        _accepted(smtp.data(mail.content))
        with suppress(OSError):  # it has been sent
            smtp.quit()


def _accepted(reply: tuple[int, bytes]) -> None:
    if reply[0] >= 300:
        raise smtplib.SMTPResponseException(*reply)


def _describe(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error if isinstance(error.smtp_error, str) else error.smtp_error.decode(errors="replace")
        return f"The server answered {error.smtp_code} {said:.500}"
    return (
        "The host, user name and password must be ASCII."
        if isinstance(error, UnicodeError)
        else f"{type(error).__name__}: {error}"
    )

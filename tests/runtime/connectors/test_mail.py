import asyncio
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from flowlane.connectors.mail import mail_connector
from flowlane.connectors.message import message_connector
from tests.models import process
from tests.runtime.connectors.templates import all_that_is_stored, complaint, run_task, task

pytestmark = pytest.mark.anyio

PASSWORD = "correct horse battery"
SECRETS = {"SMTP": PASSWORD, "FROM": "Shop <shop@example.com>", "SITE": "shop.example.com"}


class Mailbox:
    def __init__(self):
        self.mails, self.logins = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.mails.append(
            (envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default), is_encrypted)
        )
        return "250 OK"

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=given.password.decode() == PASSWORD, handled=False)


@pytest.fixture
async def send(shop):
    authority, ours, theirs = (
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )
    authority.issue_cert("127.0.0.1").configure_cert(ours)
    authority.configure_trust(theirs)
    box, listeners = Mailbox(), []

    async def run(action=None, variables=None, *, security="NONE", inputs=None, retries=1, **options):
        def serve():
            tls = ours if security == "TLS" else None
            return SMTP(box, hostname="test", tls_context=tls, authenticator=box.authenticate, auth_require_tls=False)

        listeners.append(
            await asyncio.get_running_loop().create_server(
                serve, "127.0.0.1", 0, ssl=ours if security == "SSL" else None
            )
        )
        shop.engine.include(
            mail_connector(**{"secrets": SECRETS, "allowed_hosts": "127.0.0.1", "tls": theirs} | options)
        )
        action = {"from": "{{secrets.FROM}}", "to": "a@example.com", "subject": "Hi", "body": "Text"} | (action or {})
        fields = {
            "authentication.type": "simple",
            "authentication.username": "shop",
            "authentication.password": "{{secrets.SMTP}}",
            "protocol": "smtp",
            "data.smtpConfig.smtpHost": "127.0.0.1",
            "data.smtpConfig.smtpPort": str(listeners[-1].sockets[0].getsockname()[1]),
            "data.smtpConfig.smtpCryptographicProtocol": security,
            "data.smtpActionDiscriminator": "sendEmailSmtp",
            **{f"data.smtpAction.{name}": source for name, source in action.items()},
        }
        return await run_task(shop, "io.camunda:email:1", fields | (inputs or {}), variables, retries=retries)

    run.box = box
    yield run
    for listener in listeners:
        listener.close()


@pytest.mark.parametrize("security", ["NONE", "TLS", "SSL"])
async def test_a_mail_arrives_whole(shop, send, security):
    invoice = await shop.engine.store_document(b"%PDF\0\xff\r\n.\r\n", file_name="Rechnung März.pdf")
    action = {
        "to": '"Ö, Ann" <a@example.com>, b@bücher.example',
        "cc": '=["c@example.com"]',
        "bcc": "d@example.com",
        "subject": "Grüße " * 30 + "!",
        "contentType": "MULTIPART",
        "body": '="Schön\\n.\\n"',
        "htmlBody": "=html",
        "headers": '={"Reply-To": "Büro <e@example.com>", "X-Order": 7}',
        "attachments": "=[invoice]",
    }
    sent = await send(action, {"invoice": invoice, "html": "<b>ß</b>"}, security=security)
    [(recipients, mail, is_encrypted)] = send.box.mails
    assert recipients == ["a@example.com", "b@xn--bcher-kva.example", "c@example.com", "d@example.com"]
    assert (is_encrypted, send.box.logins) == (security != "NONE", [("shop", PASSWORD)])
    assert (mail["Subject"], mail["Bcc"], mail["X-Order"]) == (action["subject"], None, "7")
    assert [mail[name].addresses[0].display_name for name in ("From", "To", "Reply-To")] == ["Shop", "Ö, Ann", "Büro"]
    assert [mail.get_body([kind]).get_content() for kind in ("plain", "html")] == ["Schön\n.\n", "<b>ß</b>"]
    [attached] = mail.iter_attachments()
    assert (attached.get_filename(), attached.get_content_type()) == ("Rechnung März.pdf", "application/pdf")
    assert (mail.get_content_type(), attached.get_content()) == ("multipart/mixed", b"%PDF\0\xff\r\n.\r\n")
    result = {"subject": action["subject"], "sent": True, "messageId": mail["Message-ID"]}
    assert (await sent.variables())["result"] == result
    assert PASSWORD not in await all_that_is_stored(shop)


async def test_what_someone_has_typed_stays_text(send):
    typed = "=?utf-8?q?a=0D=0ABcc:_x@example.com?= {{secrets.SMTP}}"
    await send({"subject": "=typed", "body": '="See {{secrets.SITE}}, " + typed'}, {"typed": typed})
    [(_, mail, _)] = send.box.mails
    assert (mail["Subject"], mail["Bcc"]) == (typed, None)
    assert mail.get_body().get_content() == f"See shop.example.com, {typed}"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"subject": '="Hi\\r\\nBcc: x@example.com"'}, "line break"),
        ({"subject": "Hi\u2028there"}, "line break"),
        ({"to": '="a@example.com\\nBcc: x@example.com"'}, "line break"),
        ({"to": '="=?utf-8?q?a=0D=0AX:_1?= <a@example.com>"'}, "no address"),
        ({"headers": '={"X-A": "1\\nX-B: 2"}'}, "line break"),
        ({"headers": '={"bcc": "x@example.com"}'}, "cannot set 'bcc'"),
        ({"to": "not an address"}, "no address"),
        ({"to": None}, "`data.smtpAction.to`"),
        ({"contentType": "HTML"}, "`data.smtpAction.htmlBody`"),
        ({"attachments": '=["a.pdf"]'}, "reference"),
    ],
)
async def test_bad_input_is_an_incident_at_once(send, action, cause):
    assert cause in await complaint(await send(action, retries=3))
    assert send.box.mails == send.box.logins == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"allowed_hosts": ()}, "--connector-host"),
        ({"secrets": {}}, "FLOWLANE_SECRET_SMTP"),
        ({"inputs": {"protocol": "imap"}}, "only sends"),
        ({"security": "TLS", "tls": None}, "SSLCertVerificationError"),
    ],
)
async def test_no_password_goes_where_it_should_not(send, options, cause):
    assert cause in await complaint(await send(**options))
    assert send.box.logins == []


async def test_a_refused_recipient_costs_a_retry_and_nobody_gets_the_mail(send):
    [job] = await (await send({"to": "a@example.com, nobody@example.com"}, retries=3)).jobs()
    assert (job.retries, "550 No such user" in job.error_message, send.box.mails) == (2, True, [])


WAITER = '<message id="m" name="paid"><zeebe:subscription correlationKey="=7"/></message>' + process(
    '<startEvent id="t"/><receiveTask id="w" messageRef="m"/>\nt -> w', "waiter"
)


async def send_message(shop, **how):
    inputs = {"messageName": "paid", "correlationKey": "=7", "variables": "={amount: 5}"}
    fields = {f"correlationType.{name}": source for name, source in how.items()}
    return await run_task(shop, "io.camunda:sendMessage:1", inputs | fields, {"other": 1})


async def test_a_message_is_published_or_correlated(shop):
    shop.engine.include(message_connector())
    await shop.deploy(WAITER, "waiter.bpmn")
    assert "NOT_FOUND" in await complaint(await send_message(shop, type="correlate"))
    waiter = await shop.start(process_id="waiter")
    result = (await (await send_message(shop, type="correlate")).variables())["result"]
    assert (result["processInstanceKey"], await waiter.variables()) == (waiter.key, {"amount": 5})

    result = (await (await send_message(shop, type="publish", timeToLive="PT2H", messageId="1")).variables())["result"]
    *_, kept = await shop.query.messages()
    assert result == {"messageKey": kept.key, "tenantId": "<default>"}
    assert (kept.expires_at - kept.published_at).total_seconds() == 7200
    assert "ALREADY_EXISTS" in await complaint(await send_message(shop, type="publish", messageId="1"))


async def test_a_job_that_runs_twice_sends_one_message(shop):
    async def twice(job, call_next):
        return [await call_next(job), await call_next(job)][1]

    await shop.restart(middleware=[twice])
    shop.engine.include(message_connector())
    inputs = {"messageName": "paid"}
    await shop.deploy(f'<startEvent id="s"/>{task("io.camunda:sendMessage:1", inputs)}\ns -> task')
    result = await shop.engine.run("p")
    assert [(each.key, each.correlation_key) for each in await shop.query.messages()] == [
        (result["result"]["messageKey"], "")
    ]

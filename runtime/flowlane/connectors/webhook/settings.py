"""A listener's settings, with their secrets in them."""

import json
from typing import Any

from flowlane import feel
from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.inputs import as_text
from flowlane.connectors.common.secrets import PLACEHOLDER, Secrets
from flowlane.connectors.webhook.requests import compiled
from flowlane_bpmn.webhooks import Webhook

_CREDENTIALS = ("hmacSecret", "auth.username", "auth.password", "auth.apiKey")


class Settings:
    """The names are those after `inbound.`. A fault in one is a `CallRefused`, which makes the webhook inactive."""

    def __init__(self, webhook: Webhook, secrets: Secrets) -> None:
        self.webhook, self.secrets = webhook, secrets

    def choice(self, name: str) -> str:
        return self.webhook.choice(f"inbound.{name}")

    def written(self, name: str) -> str | None:
        return self.webhook.expression(f"inbound.{name}")

    async def expression(self, name: str) -> str | None:
        return await self.with_secrets(self.written(name))

    async def with_secrets(self, expression: str | None) -> str | None:
        """A secret is written as a part of a string, so that it cannot change what the expression means."""
        if expression is None:
            return None
        found = {each[0]: await self.secrets.reveal(each[0]) for each in PLACEHOLDER.finditer(expression)}
        return PLACEHOLDER.sub(lambda each: json.dumps(found[each[0]], ensure_ascii=False)[1:-1], expression)

    async def check(self) -> None:
        """That it has its secrets. Without braces a missing one stays as it is, and must not pass for a password."""
        for name, text in self.webhook.listener_settings:
            is_credential = name.removeprefix("inbound.") in _CREDENTIALS
            for braced, bare in PLACEHOLDER.findall(text):
                if braced or is_credential:
                    await self.secrets.reveal(f"{{{{secrets.{braced or bare}}}}}")

    async def value(self, name: str) -> Any:
        """Of a setting that is text, unless it begins with `=`."""
        text = self.webhook.settings.get(f"inbound.{name}")
        if text is None or not text.startswith("="):
            return await self.secrets.reveal(text)
        try:
            return compiled(await self.expression(name) or "null").evaluate({})
        except feel.FeelError:
            raise CallRefused(f"Its `inbound.{name}` is not a valid expression.") from None

    async def text(self, name: str) -> str:
        if (value := await self.value(name)) is None or not as_text(value).strip():
            raise CallRefused(f"Its `inbound.{name}` is empty.")
        return as_text(value)

    async def texts(self, name: str) -> list[str]:
        """A FEEL list, with or without its `=`, or names with commas between them."""
        if isinstance(value := await self.value(name) or [], str):
            value = [each.strip(' "') for each in value.strip("[]").split(",")]
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise CallRefused(f"Its `inbound.{name}` must be a list of strings.")
        return list(filter(None, value))

"""Camunda's mail connector, for sending: `engine.include(mail_connector(secrets=..., allowed_hosts=...))`."""

from flowlane.connectors.mail.worker import mail_connector

__all__ = ["mail_connector"]

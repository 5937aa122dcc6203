"""The certificates that a task names in its input `clientTls`."""

import ssl
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flowlane.connectors.common.failures import CallRefused

_ENTRIES = ("clientCertificate", "clientPrivateKey", "privateKeyPassword", "trustedCertificate")


def tls_for(given: Mapping[str, Any], usual: ssl.SSLContext) -> ssl.SSLContext:
    """Unless the task names its own authorities, those of the usual context are trusted."""
    certificate, key, password, trusted = (str(given.get(name) or "") for name in _ENTRIES)
    if bool(certificate) != bool(key):
        raise CallRefused("The input `clientTls` needs both `clientCertificate` and `clientPrivateKey`, or neither.")
    try:
        context = ssl.create_default_context(cadata=trusted or b"".join(usual.get_ca_certs(binary_form=True)) or None)
    except (ssl.SSLError, TypeError, ValueError):
        raise CallRefused("The input `clientTls.trustedCertificate` must be one or more certificates in PEM.") from None
    if certificate:
        # Python reads a key only from a file. The folder is open to this user alone.
        with TemporaryDirectory() as folder:
            (path := Path(folder, "client.pem")).write_text(f"{key}\n{certificate}\n", encoding="utf-8")
            try:
                context.load_cert_chain(path, password=password)
            except (ssl.SSLError, ValueError):
                raise CallRefused(
                    "In the input `clientTls`, the certificate and the key must be PEM and belong together, and "
                    "`privateKeyPassword` must open the key."
                ) from None
    return context

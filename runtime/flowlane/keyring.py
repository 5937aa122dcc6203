"""Seals values with AES-GCM, and opens them.

A sealed value is text: `$fl1$`, its key's id, `$`, and in Base64 a salt, a nonce and the ciphertext. With random
nonces, one AES-GCM key may seal 2^32 values, which a busy engine would pass within weeks. So the user's key seals
nothing itself: HKDF derives one from it and the salt, and the salt is replaced long before that.
"""

import os
import re
from base64 import urlsafe_b64decode
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from flowlane.errors import StorageError

MARK = "$fl1$"
_ID_DIGITS, _SALT_BYTES, _NONCE_BYTES = 12, 16, 12
_HEAD = len(MARK) + _ID_DIGITS + 1
_VALUES_PER_SALT = 2**20  # far below the limit, since forked processes share a salt and each counts for itself
_KEY = re.compile(r"[\w-]{43}=?", re.ASCII)
_HOW_TO_MAKE = 'python -c "import secrets; print(secrets.token_urlsafe(32))"'
HOW_TO_GIVE = "Pass it in encryption_keys or, to a command, in FLOWLANE_ENCRYPTION_KEYS"


class Unreadable(StorageError):
    """A sealed value cannot be opened."""


class Keyring:
    """The first key seals, and any of them opens."""

    def __init__(self, given: list[str]) -> None:
        self.given, keys = given, [urlsafe_b64decode(f"{text}=") for text in given]
        try:
            from cryptography.exceptions import InvalidTag
        except ImportError:
            raise StorageError(
                'encryption needs an extra. In a clone of flowlane, run: pip install ".[encryption]"'
            ) from None
        self._invalid_tag = InvalidTag
        self._keys = {int.from_bytes(_derive(key, b"", b"key id")[: _ID_DIGITS // 2]): key for key in keys}
        self.ids = frozenset(self._keys)
        self.current_id = next(iter(self._keys))
        self.prefix = f"{MARK}{id_text(self.current_id)}$"
        self._cipher = lru_cache(maxsize=1024)(self._new_cipher)
        self._salt, self._uses = b"", _VALUES_PER_SALT

    def seal(self, clear: bytes) -> str:
        if self._uses >= _VALUES_PER_SALT:
            self._salt, self._uses = os.urandom(_SALT_BYTES), 0
        self._uses += 1
        salt, nonce = self._salt, os.urandom(_NONCE_BYTES)
        sealed = self._cipher(self.current_id, salt).encrypt(nonce, clear, None)
        return self.prefix + b2a_base64(salt + nonce + sealed, newline=False).decode()

    def open(self, text: str) -> str:
        """Text that was never sealed is given back as it is."""
        if not text.startswith(MARK):
            return text
        try:
            if (id := int(text[len(MARK) : _HEAD].removesuffix("$"), 16)) not in self.ids:
                raise Unreadable(
                    f"a value is sealed with the encryption key {id_text(id)}, which is missing. {HOW_TO_GIVE}"
                )
            data = memoryview(a2b_base64(text[_HEAD:], strict_mode=True))
            salt, nonce = bytes(data[:_SALT_BYTES]), data[_SALT_BYTES : _SALT_BYTES + _NONCE_BYTES]
            clear: bytes = self._cipher(id, salt).decrypt(nonce, data[_SALT_BYTES + _NONCE_BYTES :], None)
        except (ValueError, self._invalid_tag):
            raise Unreadable(
                "an encrypted value is damaged, or has been tampered with. Restore its row, or cancel and delete what "
                "it belongs to"
            ) from None
        return clear.decode()

    def _new_cipher(self, id: int, salt: bytes) -> Any:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(_derive(self._keys[id], salt, b"values"))


def keyring_of(keys: Iterable[str | bytes] | None) -> Keyring | None:
    """No message shows a key."""
    if keys is None:
        return None
    if isinstance(keys, str | bytes) or not isinstance(keys, Iterable):
        raise TypeError("encryption_keys takes a list of keys, the current one first")
    checked = []
    for place, key in enumerate(keys, 1):
        text = key.decode("latin-1") if isinstance(key, bytes) else key
        if not isinstance(text, str) or not _KEY.fullmatch(text := text.strip()):
            raise ValueError(
                f"encryption key {place} is not 32 bytes in URL-safe Base64. Make one with: {_HOW_TO_MAKE}"
            )
        checked.append(text)
    if not checked:
        raise ValueError("encryption_keys is empty. Give a key, or None for no encryption")
    return Keyring(checked)


def seal_text(keyring: Keyring | None, text: str) -> str:
    return text if keyring is None else keyring.seal(text.encode())


def open_json(keyring: Keyring | None, text: str) -> str:
    if keyring is None and text.startswith(MARK):
        raise Unreadable(f"a value is encrypted, and its key is missing. {HOW_TO_GIVE}")
    return text if keyring is None else keyring.open(text)


def id_text(id: int) -> str:
    return f"{id:0{_ID_DIGITS}x}"


def _derive(key: bytes, salt: bytes, purpose: bytes) -> bytes:
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    return HKDF(SHA256(), 32, salt or None, b"flowlane " + purpose).derive(key)

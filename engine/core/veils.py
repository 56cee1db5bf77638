"""Keeps a secret from a glance at a save. It is no cipher: all that undoes it is in the text."""

import json
from base64 import b64decode, b64encode
from hashlib import shake_128
from typing import Any

SALT = 6
BLOCK = 96
"""Bytes. The text is padded to a multiple of this, so that its length tells little."""


def veiled(values: dict[str, Any], seed: int) -> str:
    """The same secret looks different in each game."""
    salt, plain = shake_128(str(seed).encode()).digest(SALT), json.dumps(values).encode()
    return b64encode(salt + _masked(plain + b" " * (-len(plain) % BLOCK), salt)).decode()


def unveiled(text: str) -> object:
    try:
        raw = b64decode(text, validate=True)
        return json.loads(_masked(raw[SALT:], raw[:SALT]))
    except (ValueError, RecursionError):
        raise ValueError("a secret cannot be read") from None


def _masked(raw: bytes, salt: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(raw, shake_128(salt).digest(len(raw)), strict=True))

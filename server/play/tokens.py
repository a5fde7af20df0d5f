"""Room codes and login keys. They come from `secrets`, whatever `--seed` says."""

import hashlib
import secrets

ALPHABET = "34679ACDEFGHJKMNPQRTWXY"  # no two look alike
ROOM_CODE_LENGTH = 6
KEY_GROUPS, KEY_GROUP_LENGTH = 4, 5  # 20 characters: 90 bits


def new_room_code() -> str:
    return _draw(ROOM_CODE_LENGTH)


def new_key() -> str:
    return "-".join(_draw(KEY_GROUP_LENGTH) for _ in range(KEY_GROUPS))


def canonical(typed: str) -> str:
    return typed.upper().replace("-", "").replace(" ", "")


def key_hash(key: str) -> bytes:
    """A key is random and long, so a fast unsalted hash leaves nothing to guess."""
    return hashlib.sha256(canonical(key).encode()).digest()


def _draw(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))

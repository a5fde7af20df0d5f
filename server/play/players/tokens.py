"""Room codes, record ids, keys and tickets. They come from `secrets`, whatever `--seed` says."""

import hashlib
import re
import secrets

ALPHABET = "34679ACDEFGHJKMNPQRTWXY"  # no two look alike
ROOM_CODE_LENGTH = 6
RECORD_ID_LENGTH = 8
KEY_GROUPS, KEY_GROUP_LENGTH = 4, 5  # 20 characters: 90 bits
TICKET_GROUPS = 3  # 67 bits

_PASTED_WITH_IT = re.compile(r"^.*/[jwr]/|[\W_]", re.IGNORECASE)


def new_room_code() -> str:
    return _draw(ROOM_CODE_LENGTH)


def new_record_id() -> str:
    return _draw(RECORD_ID_LENGTH)


def is_record_id(text: str) -> bool:
    return len(text) == RECORD_ID_LENGTH and all(character in ALPHABET for character in text)


def new_key() -> str:
    return format_key(_draw(KEY_GROUPS * KEY_GROUP_LENGTH))


def new_ticket() -> str:
    return format_key(_draw(TICKET_GROUPS * KEY_GROUP_LENGTH))


def looks_like_a_ticket(typed: str) -> bool:
    return len(normalise_token(typed)) == TICKET_GROUPS * KEY_GROUP_LENGTH


def normalise_token(typed: str) -> str:
    """Without what pasting adds: spaces, punctuation, and the rest of a link to it."""
    return _PASTED_WITH_IT.sub("", typed).upper()


def key_hash(key: str) -> bytes:
    """A key is random and long, so a fast unsalted hash leaves nothing to guess."""
    return hashlib.sha256(normalise_token(key).encode()).digest()


def format_key(typed: str) -> str:
    """A key or a ticket as it is shown."""
    plain = normalise_token(typed)
    return "-".join(plain[at : at + KEY_GROUP_LENGTH] for at in range(0, len(plain), KEY_GROUP_LENGTH))


def _draw(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


grouped = format_key  # old name
canonical = normalise_token  # old name

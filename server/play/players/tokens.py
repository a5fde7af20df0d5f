"""Random tokens: room codes, record ids, keys and tickets. They come from `secrets`, whatever `--seed` is."""

import hashlib
import re
import secrets

ALPHABET = "34679ACDEFGHJKMNPQRTWXY"  # No two of these look alike.
ROOM_CODE_LENGTH = 6
RECORD_ID_LENGTH = 8
KEY_GROUP_LENGTH = 5
KEY_GROUPS = 4  # A key has 90 bits.
TICKET_GROUPS = 3  # A ticket has 67 bits.

# These are the start of a link, its file extension, a query that a mail program added, and punctuation.
_PASTED_WITH_IT = re.compile(r"^.*/[jwrm]/|\.csv\b|\?\w+=\S*|[\W_]", re.IGNORECASE)
_SHAPE_OF_A_SECRET = re.compile(r"\w{4,}(?:\W{1,3}\w{4,})*")  # Its groups, run together or not.


def new_room_code() -> str:
    """Return a random code with which players can join a room."""
    return _random_token(ROOM_CODE_LENGTH)


def new_record_id() -> str:
    """Return a random id for a stored match, or for the record of a game."""
    return _random_token(RECORD_ID_LENGTH)


def is_record_id(text: str) -> bool:
    """Return whether a normalised token has the form of a record's or a match's id."""
    return len(text) == RECORD_ID_LENGTH and all(character in ALPHABET for character in text)


def new_key() -> str:
    """Return a random secret key, with which a named player logs in."""
    return format_key(_random_token(KEY_GROUPS * KEY_GROUP_LENGTH))


def new_ticket() -> str:
    """Return a random secret ticket, with which a guest comes back after a drop."""
    return format_key(_random_token(TICKET_GROUPS * KEY_GROUP_LENGTH))


def looks_like_a_ticket(typed: str) -> bool:
    """Return whether a typed secret has the length of a guest's ticket, and not of a key."""
    return len(normalise_token(typed)) == TICKET_GROUPS * KEY_GROUP_LENGTH


def contains_key_or_ticket(typed: str) -> bool:
    """Return whether some text holds what looks like a key or a ticket, even with a slip or two in it."""
    for candidate in map(normalise_token, _SHAPE_OF_A_SECRET.findall(typed.lower().replace("login", " "))):
        fitting = [character for character in candidate if character in ALPHABET]
        # Words can be spelt mostly in the same letters, so without a digit nearly all must fit.
        share = 0.8 if any(map(str.isdigit, fitting)) else 0.9
        is_varied = len(set(fitting)) > KEY_GROUP_LENGTH  # A key of the keyboard that is held down is not.
        if len(fitting) >= max(12, share * len(candidate)) and is_varied:
            return True
    return False


def normalise_token(typed: str) -> str:
    """Return a typed code, id or key in upper case, without spaces, punctuation or a link around it."""
    return _PASTED_WITH_IT.sub("", typed).upper()


def hash_key_or_ticket(key: str) -> bytes:
    """Return the hash under which a key or a ticket is stored.

    A key is random and long, so a fast unsalted hash leaves nothing to guess.
    """
    return hashlib.sha256(normalise_token(key).encode()).digest()


def format_key(typed: str) -> str:
    """Return a key or a ticket as players are shown it, in groups joined by dashes."""
    plain = normalise_token(typed)
    return "-".join(plain[at : at + KEY_GROUP_LENGTH] for at in range(0, len(plain), KEY_GROUP_LENGTH))


def _random_token(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))

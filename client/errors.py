"""The client's errors. Each is shown as one line that names the cause."""

PROGRAM = "minesweeper-client"


class ClientError(Exception):
    """Raised when the client cannot go on. Its text is shown to the player."""


class NetworkError(ClientError):
    """Raised when the server is out of reach, so that trying again may help."""


def describe_error(error: OSError) -> str:
    """Return the system's words for an error, without its number."""
    return error.strerror or str(error)

"""How the client fails: with one line that names the cause."""

PROGRAM = "minesweeper-client"


class ClientError(Exception):
    """Its text is for the player."""


class NetworkError(ClientError):
    """The server is out of reach. Trying again may help."""


def reason(error: OSError) -> str:
    return error.strerror or str(error)

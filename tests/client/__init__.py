"""The bundled client, run as a subprocess against servers that the tests script."""

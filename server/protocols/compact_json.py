"""Encodes JSON with no spaces. One encoder is kept, since `json.dumps` makes a new one at each call."""

from json import JSONEncoder

encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode

def mutated(data, random):
    """`data` with a few bytes changed, added, repeated or cut."""
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice((0, 1, 1, 4))
        choices = b"", random.randbytes(1), random.randbytes(3), data[start:end] * 2, b"\n", b"\xff", b"\0"
        data[start:end] = random.choice(choices)
    return bytes(data)

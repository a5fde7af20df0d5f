"""A refusal never repeats a key or a ticket, wherever it was typed."""

from random import Random

import pytest

from server.play.players import tokens


def mistype(secret, random):
    at = random.randrange(len(secret))
    return secret[:at] + random.choice(["", "0", "O", secret[at] * 2]) + secret[at + 1 :]


@pytest.mark.parametrize("place", ["leave", "play expert", "coop"])
@pytest.mark.parametrize("before", ["", "login", "logn ", "join ", "replay ", "help ", "play ", "kick "])
async def test_a_secret_does_not_come_back_in_a_refusal(world, place, before):
    random, player = Random(place + before), world.connect()
    await player.send(place)
    for _ in range(25):
        groups = ["".join(random.choices(tokens.ALPHABET, k=5)) for _ in range(random.choice([3, 4]))]
        secret = random.choice(["-", "-", "", " "]).join(groups)
        typed = random.choice([secret, secret.lower(), mistype(secret, random)])
        reply = (await player.send(before + typed)).upper()
        # A command that reads word by word refuses the first word, and never sees the others.
        hidden = [group for group in groups if " " not in typed or group not in typed.upper().split()[0]]
        assert not any(group in reply for group in hidden), (typed, reply)


@pytest.mark.parametrize("word", ["intermediatee", "congratulations", "aaaaaaaaaaaaaaaa", "hello"])
async def test_an_ordinary_slip_is_still_quoted(world, word):
    assert f'"{word}"' in await world.connect().send(word)


async def test_a_mistyped_command_before_a_level_is_still_corrected(world):
    assert 'not "plya". Did you mean play?' in await world.connect().send("plya intermediate")

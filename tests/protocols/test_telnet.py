from collections import deque
from random import Random

from server.protocols.events import TelnetNegotiation
from server.protocols.telnet import (
    DO,
    DONT,
    ECHO,
    IAC,
    NAWS,
    TIMING_MARK,
    WILL,
    WONT,
    OptionNegotiator,
    OptionState,
)


def test_an_unwanted_option_is_refused_once():
    options = OptionNegotiator()
    assert options.answer(TelnetNegotiation(WILL, NAWS)) == bytes([IAC, DONT, NAWS])
    assert options.answer(TelnetNegotiation(DO, NAWS)) == bytes([IAC, WONT, NAWS])
    assert [options.answer(TelnetNegotiation(verb, NAWS)) for verb in (WILL, WONT, WILL, DONT, DO)] == [
        b""
    ] * 5


def test_a_timing_mark_is_answered_every_time():
    options = OptionNegotiator()
    for _ in range(3):
        assert options.answer(TelnetNegotiation(DO, TIMING_MARK)) == bytes([IAC, WILL, TIMING_MARK])


def test_an_option_that_was_refused_can_be_offered_later():
    options = OptionNegotiator()
    options.answer(TelnetNegotiation(DO, ECHO))
    options.ask(WILL, ECHO)
    assert options.answer(TelnetNegotiation(DO, ECHO)) == b""
    assert options.status(WILL, ECHO) is OptionState.ON
    assert options.withdraw(WILL, ECHO) == bytes([IAC, WONT, ECHO])
    assert options.answer(TelnetNegotiation(DONT, ECHO)) == b""


def test_an_option_that_is_on_is_not_asked_for_again():
    options = OptionNegotiator()
    assert options.ask(DO, NAWS) == bytes([IAC, DO, NAWS])
    options.answer(TelnetNegotiation(WILL, NAWS))
    assert options.ask(DO, NAWS) == b""


def test_both_ends_settle_on_the_last_wish_however_late_the_answers_come():
    random = Random(1)
    for _ in range(500):
        options, client_is_on, wanted = OptionNegotiator(), False, False
        to_client, to_server = deque(), deque()
        for turn in range(60):
            said, step = b"", random.randrange(3) if turn < 20 else 1 + turn % 2
            if step == 0:
                wanted = not wanted
                said = options.ask(WILL, ECHO) if wanted else options.withdraw(WILL, ECHO)
            elif step == 1 and to_client:
                assert (to_client.popleft() == WILL) != client_is_on  # only changes are ever asked for
                client_is_on = not client_is_on
                to_server.append(DO if client_is_on else DONT)
            elif step == 2 and to_server:
                said = options.answer(TelnetNegotiation(to_server.popleft(), ECHO))
            to_client.extend(said[1:2])
            assert not (wanted and options.status(WILL, ECHO) is OptionState.OFF)  # which reads as a refusal
        assert not to_client and not to_server
        assert (client_is_on, options.status(WILL, ECHO)) == (
            wanted,
            OptionState.ON if wanted else OptionState.OFF,
        )

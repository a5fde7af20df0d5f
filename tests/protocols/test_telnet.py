from server.protocols.events import Negotiation
from server.protocols.telnet import DO, DONT, ECHO, IAC, NAWS, TIMING_MARK, WILL, WONT, Options, Status


def test_an_unwanted_option_is_refused_once():
    options = Options()
    assert options.answer(Negotiation(WILL, NAWS)) == bytes([IAC, DONT, NAWS])
    assert options.answer(Negotiation(DO, NAWS)) == bytes([IAC, WONT, NAWS])
    assert [options.answer(Negotiation(verb, NAWS)) for verb in (WILL, WONT, WILL, DONT, DO)] == [b""] * 5


def test_a_timing_mark_is_answered_every_time():
    options = Options()
    for _ in range(3):
        assert options.answer(Negotiation(DO, TIMING_MARK)) == bytes([IAC, WILL, TIMING_MARK])


def test_an_option_that_was_refused_can_be_offered_later():
    options = Options()
    options.answer(Negotiation(DO, ECHO))
    options.ask(WILL, ECHO)
    assert options.answer(Negotiation(DO, ECHO)) == b""
    assert options.status(WILL, ECHO) is Status.ON
    assert options.withdraw(WILL, ECHO) == bytes([IAC, WONT, ECHO])
    assert options.answer(Negotiation(DONT, ECHO)) == b""

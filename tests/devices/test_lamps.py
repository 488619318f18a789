from gpiozero.pins.mock import MockFactory

from referee.devices.lamps import Lamps


def test_lamps_follow_what_is_shown_and_go_out_at_the_end():
    factory = MockFactory()
    lamps = Lamps(factory, [22, 23, 24])
    for lit in [{1}, {1, 3}, {3, 8}]:  # button 8 has no lamp
        lamps.show(frozenset(lit))
    assert [factory.pin(pin).state for pin in (22, 23, 24)] == [False, False, True]
    lamps.close()
    assert not factory.pin(24).state


def test_only_changes_are_written():
    factory = MockFactory()
    lamps = Lamps(factory, [22])
    writes = []
    factory.pin(22)._set_state = writes.append
    for lit in [set(), {1}, {1}, {1, 2}, set()]:
        lamps.show(frozenset(lit))
    assert writes == [True, False]

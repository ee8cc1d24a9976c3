"""The seats that phones are given as they join."""

from types import SimpleNamespace

from adrenatray.web.access import Access


def test_no_two_phones_are_given_a_seat_of_the_same_name():
    """Among this many, names of four hexadecimal digits are all but certain to clash."""
    access = Access(SimpleNamespace(remember=lambda name, text=None: None), "http://127.0.0.1")
    names = set()
    for _ in range(2000):
        access.join(access.keys.player, held="")
        (name,) = access.keys.seats
        names.add(name)
        access.revoke(name)
    assert len(names) == 2000

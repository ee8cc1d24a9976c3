import pytest
from hypothesis import given
from hypothesis import strategies as st

from adrenatray.firmware_bridge import pixels
from adrenatray.firmware_bridge.pixels import Battery, Identity, Motion, RollState
from adrenatray.firmware_bridge.smart_dice import SmartDice, SmartDie
from adrenatray.firmware_bridge.trust import Trust

NEW = 1_730_937_600


@pytest.mark.parametrize(
    ("message", "meaning"),
    [
        ("02 06 01 02 dd cc bb aa 78 56 34 12 00 10 00 03 2c 67 05 03 55 00", Identity("12345678", 2, 6, NEW)),
        ("03 01 03", RollState(Motion.ON_A_FACE, 3)),
        ("22 55 00", Battery(85)),
        ("03 09 00", None),
        ("", None),
    ],
)
def test_messages(message, meaning):
    assert pixels.decode(bytes.fromhex(message)) == meaning


def test_faces():
    assert [Identity("", 2, 6, 1_704_150_000).face(index) for index in range(7)] == [1, 5, 4, 3, 2, 6, None]
    assert [Identity("", die_type, 6, NEW).face(3) for die_type in (2, 8, 4, 5, 9)] == [4, 4, 3, 30, None]


@pytest.mark.parametrize(("die_type", "sides"), [(1, 4), (3, 8), (6, 12), (7, 20)])
def test_a_polyhedral_dies_face_is_its_index_plus_one(die_type, sides):
    die = Identity("", die_type, sides, NEW)
    assert die.shape == f"d{sides}"
    assert [die.face(index) for index in range(sides + 1)] == [*range(1, sides + 1), None]


def test_an_old_d4_reports_the_indexes_of_a_d6():
    assert [Identity("", 1, 6, 1_704_150_000).face(index) for index in range(6)] == [1, 1, 3, 2, 1, 4]


def test_another_device_on_the_nordic_service_is_no_die():
    assert pixels.advertised([pixels.GENERATIONS[0].service], {}, {}) is None


def gathered(messages, built=NEW):
    throws, now = [], [0]
    dice = SmartDice(Trust(smart_dice={"d": "ordinary"}), throws.append, lambda: now[0])
    dice.join(SmartDie(Identity("d", 8, 6, built), "Pixel", lambda data: None))
    for message in messages:
        dice.receive("d", bytes(message))
    now[0] = 9
    dice.tick()
    return [(die.face, die.doubt) for throw in throws for die in throw.dice]


def test_only_the_last_stop_after_rolling_counts():
    assert gathered([(3, 3, 0), (3, 1, 1), (3, 3, 0), (3, 1, 4), (3, 2, 0), (3, 1, 0)]) == [(5, "")]


def test_a_die_that_is_nudged_or_put_down_is_no_throw():
    assert gathered([(3, Motion.HANDLED, 5), (3, Motion.ON_A_FACE, 5)]) == []
    assert gathered([(3, Motion.HANDLED, 5), (3, Motion.AT_REST, 5)]) == []


def test_a_crooked_die_is_asked_about_unless_its_firmware_always_says_so():
    assert gathered([(3, 3, 0), (3, 4, 2)]) == [(3, "cocked")]
    assert gathered([(3, 3, 0), (3, 4, 2)], built=1_716_000_000) == [(3, "")]


@given(
    st.lists(
        st.tuples(st.sampled_from([b"\x02", b"\x03", b"\x22", b""]), st.binary(max_size=120)).map(b"".join), max_size=12
    )
)
def test_nonsense_never_makes_an_impossible_face(messages):
    assert all(1 <= face <= 6 for face, _ in gathered([(3, 3, 0), *messages]))


def test_a_die_fiddled_with_in_the_hand_never_answers_and_holds_nobody_up():
    throws, now = [], [0]
    dice = SmartDice(Trust(smart_dice={"held": "ordinary", "thrown": "ordinary"}), throws.append, lambda: now[0])
    for name in ("held", "thrown"):
        dice.join(SmartDie(Identity(name, 8, 6, NEW), name, lambda data: None))

    def tell(name, state, index, then_wait):
        dice.receive(name, bytes([3, state, index]))
        for _ in range(round(then_wait * 10)):
            now[0] += 0.1
            dice.tick()

    for number, pause in enumerate([0.5, 0.3, 1.5, 0.9, 0.2, 1.8]):
        tell("held", Motion.ROLLING, 0, 0.4)
        tell("held", Motion.ON_A_FACE, number, pause)
    tell("held", Motion.ROLLING, 0, 0)
    tell("thrown", Motion.ROLLING, 0, 0.5)
    tell("thrown", Motion.ON_A_FACE, 2, 0.9)
    assert [[(die.seen, die.face) for die in throw.dice] for throw in throws] == [[("thrown", 3)]]
    tell("held", Motion.ON_A_FACE, 5, 3)  # put down at last
    assert len(throws) == 1
    tell("held", Motion.ROLLING, 0, 0.5)
    tell("held", Motion.ON_A_FACE, 3, 0.9)
    assert [(die.seen, die.face) for die in throws[1].dice] == [("held", 4)]

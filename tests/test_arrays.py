"""Shapes, strides, integer types, `out`, and the errors for bad rows."""

import inspect
import pickle

import numpy as np
import pytest

import dramaha_fast as df

DEALS = df.deal(70_000, 10, seed=5)
HOLES, BOARDS = DEALS[:, :5].copy(), DEALS[:, 5:].copy()
INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"]


@pytest.mark.parametrize("rows", [0, 1, 2, 15, 16, 17, 31, 32, 33, 63, 65, 255, 256, 257, 300])
def test_lengths_around_the_vector_width(rows, backend):
    holes, boards = HOLES[:rows], BOARDS[:rows]
    pairs = list(zip(holes.tolist(), boards.tolist(), strict=True))
    assert df.omaha_rank(holes, boards).tolist() == [df.omaha_rank(*pair) for pair in pairs]
    for game in ("2-7", "badugi"):
        assert df.draw_rank(holes, game).tolist() == [df.draw_rank(h, game) for h, _ in pairs]


@pytest.mark.parametrize("dtype", INTEGERS)
def test_any_integer_type_and_strides(dtype):
    expected = df.omaha_rank(HOLES, BOARDS)
    deals = DEALS.astype(dtype)
    deals.flags.writeable = False
    for layout in (deals, np.asfortranarray(deals)):
        assert np.array_equal(df.omaha_rank(layout[:, :5], layout[:, :4:-1]), expected)
        assert np.array_equal(df.omaha_rank(layout[::-3, :5], layout[::-3, 5:]), expected[::-3])


def test_broadcasting():
    holes, boards = df.deal(40_000, 5, range(20), 1), df.deal(3, 4, range(20, 52), 1)
    expected = np.array([df.omaha_rank(holes, board) for board in boards])
    assert np.array_equal(df.omaha_rank(holes, boards[:, None]), expected)
    assert np.array_equal(df.omaha_rank(holes[:, None], boards), expected.T)
    assert np.array_equal(df.omaha_rank(holes[0], boards), expected[:, 0])
    assert df.omaha_rank(holes[0], boards[:1]).shape == (1,)
    assert type(df.omaha_rank(holes[0], boards[0])) is int
    with pytest.raises(df.CardError, match="do not broadcast"):
        df.omaha_rank(holes, boards)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("u1", 52),
        ("u1", 128),
        ("u1", 255),
        ("i1", -1),
        ("i2", 256),
        ("u4", 2**16),
        ("i8", -(2**63)),
        ("u8", 2**32 + 1),
        (">i2", 256),
    ],
)
@pytest.mark.parametrize("row", [0, 31, 32, 40_000, 69_999])
def test_values_are_checked_before_they_are_narrowed(dtype, value, row, backend):
    spoiled = HOLES.astype(dtype)
    spoiled[row, row % 5] = value
    for call in (
        df.hand_index,
        lambda h: df.draw_rank(h, "badugi"),
        lambda h: df.omaha_rank(h, BOARDS),
    ):
        with pytest.raises(df.CardError, match=f"row {row}: {value} in the hole is not a card"):
            call(spoiled)
    with pytest.raises(df.CardError, match=f"row {row}: {value} in the board"):
        df.omaha_rank(BOARDS, spoiled)


@pytest.mark.parametrize("size", [8, 9, 10])
def test_every_repeat_is_found(size, backend):
    for second in range(size):
        for first in range(second):
            deals = DEALS[:100, :size].copy()
            deals[37, second] = deals[37, first]
            name = df.format_cards(deals[37, first])
            place = "in both the hole and the board" if first < 5 <= second else "twice in the"
            with pytest.raises(df.CardError, match=f"row 37: {name} is {place}"):
                df.omaha_rank(deals[:, :5], deals[:, 5:])


@pytest.mark.parametrize("rows", [1000, 50_000])
def test_a_clash_with_a_shared_board(rows, backend):
    holes = df.deal(rows, 5, "As Kd 2c", seed=1)
    holes[-300, 2] = 0
    with pytest.raises(df.CardError, match=f"row {rows - 300}: 2c is in both"):
        df.omaha_rank(holes, "As Kd 2c")


@pytest.mark.parametrize(
    ("hole", "board", "message"),
    [
        ((0, 1, 2, 3, 3), (9, 10, 11), "^2s is twice in the hole"),
        ((0, 1, 2, 3, 256), (9, 10, 11), "256 in the hole"),
        ([0, 1, 2, 3, -1], (9, 10, 11), "-1 in the hole"),
        ((0, 1, 2, 3, 10**5000), (9, 10, 11), "a number of 16610 bits"),
        ((0, 1, 2, 3, 9), [9, 10, 11], "4d is in both"),
        ((0, 1, 2, 3), (9, 10, 11), "the hole must have 5 cards, not 4"),
        ((0, 1, 2, 3, 4), (9, 10), "the board must have 3, 4 or 5 cards, not 2"),
        ((0, 1, 2, 3, 4), (9, 10, 11, 12, 13, 14), "not 6"),
        (["2c3c4c5c6c", "2c3c4c5c"], "AsKsQs", "row 1: a length of 4 in the hole"),
        (["2c3c", "2c3c4c5c6c"], "AsKsQs", "row 0: a length of 2 in the hole"),
        (["2c3c4c5c6c", "2c3c4c5c6x"], "AsKsQs", "row 1: cannot read '6x'"),
        ([[[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]]], "AsKsQs", r"row \(0, 1\): 2s is twice"),
    ],
    ids=lambda value: "-",
)
def test_bad_single_hands_and_lists(hole, board, message):
    with pytest.raises(df.CardError, match=message):
        df.omaha_rank(hole, board)


def test_out():
    wide = np.zeros((len(HOLES), 2), np.uint16)
    column = wide[:, 1]
    assert df.draw_rank(HOLES, "a-5", out=column) is column
    assert np.array_equal(column, df.draw_rank(HOLES, "a-5"))
    assert not wide[:, 0].any()

    frozen = np.empty(len(HOLES), np.uint16)
    frozen.flags.writeable = False
    copy = HOLES.copy()
    overlapping = copy.reshape(-1).view(np.uint16)[: len(copy)]
    for out, message in ((wide, "shape"), (frozen, "read-only"), (overlapping, "shares memory")):
        with pytest.raises(df.DramahaError, match=message):
            df.omaha_rank(copy, BOARDS, out)
    for out in (np.empty(len(HOLES), np.int16), [0] * len(HOLES)):
        with pytest.raises(TypeError, match="uint16"):
            df.omaha_rank(HOLES, BOARDS, out=out)


@pytest.mark.parametrize(("function", "second"), [(df.omaha_rank, "board"), (df.draw_rank, "game")])
def test_the_built_ins_behave_as_functions(function, second):
    assert list(inspect.signature(function).parameters) == ["hole", second, "out"]
    assert "higher wins" in function.__doc__
    assert pickle.loads(pickle.dumps(function)) is function
    other = (9, 20, 31) if second == "board" else "zero"
    assert function(hole=(0, 1, 2, 3, 4), **{second: other}) == function((0, 1, 2, 3, 4), other)
    with pytest.raises(TypeError, match=second):
        function((0, 1, 2, 3, 4))

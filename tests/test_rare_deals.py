"""Error bars where a sample can miss what matters, and ranges that hardly ever fit together."""

import numpy as np
import pytest

import dramaha_fast as df

RIVER = "Kc Kd 9h 9s Qs"
LOWS = "([2-7][2-7][2-7][2-7][2-7]$np!23456!34567!xxxxx)"


@pytest.fixture(scope="module")
def clashing():
    """Nearly all of each range needs three aces, so the answer lies with their slightest hands."""
    return [df.Range("AAA, 7c5d4h3s2c@0.05"), df.Range(f"AAA, {LOWS}@0.0005")]


@pytest.fixture(scope="module")
def truth(clashing):
    """From the range sweep, which shares no dealing with `equity`."""
    first, second = (hands.weights for hands in clashing)
    values = df.RangeShowdown(RIVER, "high").values(second)
    return (first @ values.won) / (first @ values.faced)


def test_the_default_answer_is_exact(clashing, truth):
    result = df.equity(clashing, RIVER, "high", seed=9)
    assert result.exact
    assert result.equity[0] == pytest.approx(truth) == pytest.approx(0.9761, abs=5e-5)


def test_auto_notices_that_sampling_would_be_slower():
    """At first sight there are 20 million pairs of hands, but nearly all of them clash."""
    seats = [df.Range("AAA, 7c5d4h3s2c@0.05"), df.Range("AAA, 7d6h4s3c2d@0.05")]
    assert df.equity(seats, "Kc Kd 9h 9s", "high").exact


def test_a_sample_finds_the_slight_hands_that_matter(clashing, truth):
    result = df.equity(clashing, RIVER, "high", method="sample", precision=0.002, seed=9)
    assert 0 < result.stderr[0] <= 0.002
    assert abs(result.equity[0] - truth) < 4 * result.stderr[0]


def test_error_bars_hold_where_ranges_rarely_fit():
    seats = [df.Range("AAAK, 7c5d4h3s2c@0.5"), df.Range("AAAK, 7d5h4s3c2d, 7d6h4s3c2d")]
    seats.append(df.Range("JJJT"))
    spot = seats, "Kc Kd 9h 9s Qs", "high"
    exact = df.equity(*spot, method="exact").equity[0]
    runs = [df.equity(*spot, method="sample", samples=500, seed=seed) for seed in range(40)]
    scores = np.array([(run.equity[0] - exact) / run.stderr[0] for run in runs])
    assert abs(scores).max() < 3.5


def test_no_sample_claims_to_be_certain():
    lock = ["As Ks Qs Js Ts", "2c 3d 4h 7c 8d"], "9s 8s 7s", "high"
    result = df.equity(*lock, method="sample", samples=1000, seed=1)
    assert result.equity.tolist() == [1, 0]
    assert result.stderr.tolist() == [0.001, 0.001]
    assert "±0.00%" not in str(df.equity(*lock, method="sample", samples=100_000))
    assert df.equity(*lock, method="sample", precision=1e-5).deals >= 100_000

    options = df.discard_options(lock[0][0], *lock[1:], lock[0][1:], method="sample", samples=500)
    assert options.stderr.min() > 0
    assert min(row.behind_stderr for row in options[1:]) > 0

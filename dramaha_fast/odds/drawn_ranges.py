"""The hands that a range ends with, once its draw has been seen, as `equity` reads that draw."""

from .._chunks import Runner
from .._native.equity import choices_in
from ..cards import FULL_DECK, Cards, card_set
from ..games import Game
from ..ranges import Range
from ..strengths import draw_policy
from ..vectors import Policy, after_draw
from ..vectors.draws import read_count
from ..vectors.policies import own_values
from ._default_opponent import default_policies


def after_seen_draw(
    dealt: Range, count: int, board: Cards, game: Game, threads: int | None
) -> Range:
    """For a game with one draw. Each hand is weighed by how likely it is to take this many cards,
    and throws the best of that number."""
    (default,) = default_policies(game, board)
    decisions = default.move(read_count(count, game), Runner(threads, None)).decisions
    assert decisions is not None
    live = FULL_DECK & ~card_set(default.board)
    finals = own_values(draw_policy(game, board), live) if game._is_face_up(count) else ()
    policy = Policy(game, choices_in(decisions), None, finals, live)
    weights = dealt.weights * decisions["likelihood"]
    return Range(after_draw(weights, policy, board, drew=count, threads=threads))

"""The games that whole hands are tested in: all nine, and between them every house rule."""

from support import BUST_OMAHA, BUST_SPLIT, NAMES, red_game

import dramaha_fast as df


def games():
    return [
        *map(df.game, NAMES),
        BUST_OMAHA,
        BUST_SPLIT,
        red_game(),
        df.game("49", odd_chip="omaha", turn_first=True, open_card=True, face_points=1),
        df.game("zero", draws=3, open_card=True, max_draw=5),
        df.game("21", max_draw=0, count_zero_cards=False),
    ]

"""A PettingZoo environment. It needs the `pettingzoo` extra.

It plays one hand at a time, for libraries that expect its interface. `Tables` is far faster.
"""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as missing:
    raise ImportError(
        "dramaha_fast.pettingzoo needs PettingZoo: pip install 'dramaha_fast[pettingzoo]'"
    ) from missing

from ._chunks import read_seed
from ._native.play import NO_CARD
from .cards import format_cards
from .errors import DramahaError, quoted
from .games import GameLike
from .play import Betting, Tables

__all__ = ["DramahaEnv", "env"]

Observation = dict[str, NDArray[Any]]


def env(game: GameLike, betting: Betting, render_mode: str | None = None) -> Any:
    """An AEC environment in which an episode is one hand.

    The agents are "player_0", "player_1" and so on, from the button's left. Actions are those of
    `Tables`, and an illegal one raises `DramahaError`. An observation is a dict: "observation" is a
    row of `Seen.array()`, and "action_mask" marks the legal actions. An agent that is not to act
    sees the table as it is now, from its own seat, with an empty mask. Rewards come at the end, in
    chips.

    Args:
        game: A name such as "2-7", a `Game` or a `Ranking`.
        betting: A `Betting`.
        render_mode: "ansi" makes `render()` return the dealer's view as text.

    Returns:
        A `DramahaEnv`, inside PettingZoo's wrapper that checks the order of calls.

    Raises:
        DramahaError: The game or the render mode is unknown.
        TypeError: `betting` is not a `Betting`.

    Example:
        >>> from dramaha_fast.pettingzoo import env
        >>> table = env("2-7", df.Betting("limit"))
        >>> table.reset(seed=1)
        >>> table.step(34)  # the button folds
        >>> table.rewards
        {'player_0': 1, 'player_1': -1}
    """
    return OrderEnforcingWrapper(DramahaEnv(game, betting, render_mode))


class DramahaEnv(AECEnv):  # type: ignore[misc]
    """The environment that `env` wraps.

    Args:
        game, betting, render_mode: As for `env`.

    Attributes:
        tables: Its one table, as `Tables`.

    Example:
        >>> from dramaha_fast.pettingzoo import DramahaEnv
        >>> DramahaEnv("2-7", df.Betting("limit")).possible_agents
        ['player_0', 'player_1']
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dramaha_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, game: GameLike, betting: Betting, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise DramahaError(f'render_mode must be "ansi" or None, not {quoted(render_mode)}')
        self.render_mode = render_mode
        self.tables = Tables(1, game, betting, auto_reset=False)
        self._seeds: np.random.Generator | None = None  # until seeded, so that copies differ
        self.possible_agents = [f"player_{seat}" for seat in range(betting.seats)]
        width, actions = self.tables.seen().array().shape[1], self.tables.legal.shape[1]
        # A refused open card is -1. A count of raises stops at 255, and chips are far below this.
        largest = 255 + 2 * sum(betting.stacks + betting.blinds) / betting.unit
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, np.float32(largest), (width,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new hand. A seed also fixes the hands of later resets that are given none."""
        if seed is not None:
            self._seeds = np.random.default_rng(read_seed(seed))
        deal = None if self._seeds is None else int(self._seeds.integers(2**63))
        self.tables = Tables(1, self.tables.game, self.tables.betting, deal, auto_reset=False)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def _pass_turn(self) -> None:
        self.agent_selection = self.possible_agents[self.tables.player[0]]

    def observe(self, agent: str) -> Observation:
        row = self.tables._hands.tables.features_for(self.possible_agents.index(agent))
        mask = self.tables.legal[0] & (agent == self.agent_selection)
        return {"observation": row, "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.tables.step(action)
        if not self.tables.done[0]:
            self._pass_turn()
            return
        self.rewards = dict(zip(self.agents, self.tables.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        tables = self.tables
        lines = [f"board: {_as_text(tables.board[0])}"]
        for seat, agent in enumerate(self.possible_agents):
            hand = "folded" if tables.folded[0, seat] else _as_text(tables.holes[0, seat])
            lines.append(f"{agent}: {hand}, in for {tables.committed[0, seat]}")
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""


def _as_text(cards: NDArray[np.uint8]) -> str:
    return str(format_cards(cards[cards != NO_CARD]))

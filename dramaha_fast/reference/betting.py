"""The chips of one hand: forced bets, whose turn it is, and what they may bet."""

from collections.abc import Sequence

LIMIT_CAP = 4


def by_seat(amounts: Sequence[int], seats: int) -> list[int]:
    """Blinds and antes are listed from the small blind, which heads-up is the button."""
    listed = [*amounts, *[0] * (seats - len(amounts))]
    return listed[::-1] if seats == 2 else listed


class Chips:
    """All the betting of one hand. It takes checked arguments, and trusts each action."""

    def __init__(
        self,
        structure: str,
        stacks: Sequence[int],
        blinds: Sequence[int],
        antes: Sequence[int],
        bets: Sequence[int] | None,
        raise_cap: int | None,
        dead_antes: bool | None = None,
        posts: Sequence[int] = (),
    ) -> None:
        self.structure, self.seats = structure, range(len(stacks))
        self.stacks = list(stacks)  # still behind
        self.stakes = [0] * len(stacks)  # put in during the hand, but for dead money
        self.in_front = [0] * len(stacks)  # put in during this round
        self.folded = [False] * len(stacks)
        self.dead_money = 0
        self.player: int | None = None

        self.blinds = by_seat(blinds, len(stacks))
        self.posts = [*posts, *[0] * (len(stacks) - len(posts))]
        self.big_blind = max(blinds[:2], default=0)
        unit = self.big_blind or max(antes)
        self.bets = bets or (unit, 2 * unit if structure == "limit" else unit)
        self.cap = raise_cap or (LIMIT_CAP if structure == "limit" else None)
        antes = by_seat(antes, len(stacks))
        self._post(antes, are_dead=dead_antes or len(set(antes)) > 1)

    def _post(self, antes: Sequence[int], are_dead: bool) -> None:
        """Live antes are part of the stake. Dead ones come after the blind."""
        for seat in self.seats:
            if not are_dead:
                self.stakes[seat] += self._take(seat, antes[seat])
            self._put_in(seat, self.blinds[seat] or self.posts[seat])
            if are_dead:
                self.dead_money += self._take(seat, antes[seat])

    def _take(self, seat: int, wanted: int) -> int:
        chips = min(wanted, self.stacks[seat])
        self.stacks[seat] -= chips
        return chips

    def _put_in(self, seat: int, total: int) -> None:
        chips = self._take(seat, total - self.in_front[seat])
        self.in_front[seat] += chips
        self.stakes[seat] += chips

    # A round

    def start_round(self, street: int) -> None:
        """Streets are numbered from 0, before the flop, to 3."""
        self.least_raise = self.bets[0] if street < 2 else self.bets[1]
        self.acted_at: dict[int, int] = {}  # the price when each seat last acted
        self.price = self.bet_count = 0
        last = self.seats[-1]
        if street == 0 and any(self.blinds):
            self.price = max(self.blinds)  # in full, however short the seat that posted it
            self.bet_count = 1 if self.big_blind else 0
            if self.structure != "limit":
                self.least_raise = max(self.least_raise, self.price)
            largest = [seat for seat in self.seats if self.blinds[seat] == self.price]
            last = 0 if len(self.seats) == 2 else largest[-1]
        self.full_price = self.price  # leaves out all-ins too short to count as a bet
        self._pass_turn(last)

    def _pass_turn(self, last: int) -> None:
        clockwise = [*self.seats[last + 1 :], *self.seats[: last + 1]]
        self.player = next(filter(self._must_act, clockwise), None)
        if self.player is None:
            self.in_front = [0] * len(self.seats)

    def _rivals(self, seat: int) -> list[int]:
        return [other for other in self.seats if other != seat and not self.folded[other]]

    def _must_act(self, seat: int) -> bool:
        if self.folded[seat] or not self.stacks[seat] or self.acted_at.get(seat) == self.price:
            return False
        # With nobody left to bet against, a seat acts only if it has a bet to answer.
        return any(
            self.stacks[rival] or self.in_front[rival] > self.in_front[seat]
            for rival in self._rivals(seat)
        )

    # What a seat may do

    def to_call(self, seat: int) -> int:
        return min(self.price - self.in_front[seat], self.stacks[seat])

    def pot_raise(self, seat: int) -> int:
        """The pot after a call, which is the most that pot-limit lets a seat raise by."""
        return sum(self.stakes) + self.dead_money + self.to_call(seat)

    def all_in(self, seat: int) -> int:
        return self.in_front[seat] + self.stacks[seat]

    def _is_full(self, increase: int) -> bool:
        if self.structure == "limit":
            return 2 * increase >= self.least_raise
        return increase >= self.least_raise

    def raises(self, seat: int) -> range:
        """The totals for this round that a seat may bet or raise to."""
        open_to_it = seat not in self.acted_at or self._is_full(self.price - self.acted_at[seat])
        others_all_in = not any(self.stacks[rival] for rival in self._rivals(seat))
        capped = self.cap is not None and self.bet_count >= self.cap
        if capped or not open_to_it or others_all_in or self.all_in(seat) <= self.price:
            return range(0)
        if self.structure == "limit":
            least = most = self.full_price + self.least_raise
        else:
            least, most = self.price + self.least_raise, self.all_in(seat)
        if self.structure == "pot-limit":
            most = max(least, self.price + self.pot_raise(seat))
        return range(min(least, self.all_in(seat)), min(most, self.all_in(seat)) + 1)

    # Actions

    def fold(self, seat: int) -> None:
        self.folded[seat] = True
        self._pass_turn(seat)

    def call(self, seat: int) -> None:
        self._put_in(seat, self.price)
        self.acted_at[seat] = self.price
        self._pass_turn(seat)

    def raise_to(self, seat: int, total: int) -> None:
        limit = self.structure == "limit"
        increase = total - (self.full_price if limit else self.price)
        if self._is_full(increase):
            self.bet_count += 1
            self.full_price = total
            if not limit:
                self.least_raise = increase
        self.price = total
        self.call(seat)

"""A small dealer that speaks poker-arena's protocol to one bot, whose opponents play at random.

Its betting is its own, and shares nothing with the library. Like the arena, it puts the button at
seat 0, serves each draw at once, and keeps no cards back for the board.
"""

import dramaha_fast as df

SMALL_BLIND, BIG_BLIND = 5, 10


def hello(seats=2, game="drawmaha-27-fl", cap=4, ante=0, stack=1000, **changes):
    return {
        "t": "hello",
        "proto": 1,
        "game_id": game,
        "stakes": {
            "kind": "blinds",
            "small_blind": SMALL_BLIND,
            "big_blind": BIG_BLIND,
            "ante": ante,
        },
        "betting": {"kind": "fixed-limit", "raise_cap": cap},
        "seat_count": seats,
        "starting_stack": stack,
        "timeout_ms": 1000,
    } | changes


def event(name, **fields):
    return {"t": "event", "hand_no": 0, "ev": {"event": name, **fields}}


class Hand:
    """`play` yields the arena's messages, and is sent the bot's action after each `act`. It asserts
    that the action is legal. `truths` gets the real hand, board and pot at each of those."""

    def __init__(self, terms, own, chance, truths, overrules=0.0):
        self.own, self.chance, self.truths, self.overrules = own, chance, truths, overrules
        self.seats, self.cap = terms["seat_count"], terms["betting"]["raise_cap"]
        self.stack, self.ante = terms["starting_stack"], terms["stakes"]["ante"]
        self.deck, self.muck, self.board = df.format_cards(list(range(52))).split(), [], []
        chance.shuffle(self.deck)
        self.order = [*range(1, self.seats), 0]
        self.holes = {seat: self.take(5) for seat in self.order}
        self.paid = [self.ante] * self.seats

    def take(self, count):
        if len(self.deck) < count:
            self.deck, self.muck = self.deck + self.chance.sample(self.muck, len(self.muck)), []
        cards, self.deck = self.deck[:count], self.deck[count:]
        return cards

    def play(self):
        yield {"t": "hand-start", "hand_no": 0, "seat": self.own}
        yield event("hand-start", button=0, stacks=[self.stack] * self.seats)
        for seat in self.order if self.ante else ():
            yield event("post", seat=seat, kind="ante", amount=self.ante)
        small, big = (0, 1) if self.seats == 2 else (1, 2)
        for seat, kind, chips in ((small, "small", SMALL_BLIND), (big, "big", BIG_BLIND)):
            self.paid[seat] += chips
            yield event("post", seat=seat, kind=f"{kind}-blind", amount=chips)
        for seat, hole in self.holes.items():
            yield event("deal-hole", seat=seat, cards=hole if seat == self.own else [], count=5)
        first = self.order.index(big) + 1
        yield from self.bet(self.order[first:] + self.order[:first], BIG_BLIND, self.ante, 1)
        for street, count in enumerate((3, 1, 1)):
            if len(self.holes) > 1:
                if street == 1:
                    yield from self.draw()
                self.board += (cards := self.take(count))
                yield event("deal-community", cards=cards)
                size = BIG_BLIND * (2 if street else 1)
                yield from self.bet(self.order, size, max(self.paid), 0)
        nets = [-chips for chips in self.paid]
        nets[min(self.holes)] += sum(self.paid)  # the bot has no say in who wins
        self.net = nets[self.own]
        yield event("hand-end", nets=nets)
        yield {"t": "hand-end", "hand_no": 0, "nets": nets}

    def ask(self, decision):
        seat = (self.own - 1) % self.seats
        self.truths.append((seat, set(self.holes[self.own]), list(self.board), sum(self.paid)))
        return (yield {"t": "act", "seat": self.own, "decision": decision, "deadline_ms": 1000})

    def bet(self, order, size, opening, bets):
        def able(seats):
            return [seat for seat in seats if seat in self.holes and self.paid[seat] < self.stack]

        waiting = able(order) if len(able(order)) > 1 or bets else []
        while waiting and len(self.holes) > 1:
            seat, price = waiting.pop(0), max(self.paid)
            owed, total = price - self.paid[seat], min(price + size, self.stack) - opening
            moves = [{"kind": "call"}, {"kind": "fold"}] if owed else [{"kind": "check"}]
            decision = {"kind": "wager", "fold": owed > 0, "check": not owed}
            decision |= {"call": owed} if owed else {}
            if (self.cap is None or bets < self.cap) and price < self.stack:
                moves.insert(1, {"kind": "raise" if bets else "bet", "to": total})
                decision[moves[1]["kind"]] = {"min_to": total, "max_to": total}
            move = self.chance.choices(moves, [8, 3, 0.5][: len(moves)])[0]
            if seat == self.own:
                answer = yield from self.ask(decision)
                assert answer in moves
                move = move if self.chance.random() < self.overrules else answer
            if move["kind"] == "fold":
                self.muck += self.holes.pop(seat)
            else:
                self.paid[seat] = opening + move["to"] if "to" in move else price
            if "to" in move:
                place, bets = order.index(seat), bets + 1
                waiting = able(order[place + 1 :] + order[:place])
            yield event("acted", seat=seat, action=move)

    def draw(self):
        for seat, hole in self.holes.items():
            thrown = self.chance.sample(hole, self.chance.choice([0, 1, 2, 4, 5, 5, 5]))
            if seat == self.own:
                answer = yield from self.ask({"kind": "draw", "max_discards": 5})
                assert answer["kind"] == "discard"
                assert len(answer["cards"]) == len(set(answer["cards"]) & set(hole))
                thrown = [] if self.chance.random() < self.overrules else answer["cards"]
            drawn = self.take(len(thrown))
            self.holes[seat] = [card for card in hole if card not in thrown] + drawn
            self.muck += thrown
            private = {"discarded": thrown, "drawn": drawn}
            shown = private if seat == self.own else dict.fromkeys(private, ())
            yield event("draw-result", seat=seat, count=len(thrown), **shown)


def deal_match(terms, hands, chance, truths, nets, overrules=0.0):
    assert (yield terms) == "join"
    yield {"t": "joined", "name": "ours"}
    for number in range(hands):
        hand = Hand(terms, number % terms["seat_count"], chance, truths, overrules)
        yield from hand.play()
        nets.append(hand.net)
    yield {"t": "match-end"}

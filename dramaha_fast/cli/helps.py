"""The longer texts of --help."""

RULES = {
    "max_draw": "the most cards that a player may throw",
    "draws": "how many draws there are",
    "open_card": "a one-card draw is face up, and may be refused",
    "turn_first": "the turn comes before the replacements",
    "odd_chip": "the half that gets an odd chip",
    "face_points": "what J, Q and K are worth in 49, zero and 21",
    "count_zero_cards": "cards worth 0 count in 21's tiebreak",
    "over_21": "whether a total over 21 is bust",
    "all_bust": "who is paid when all are bust",
}

SOLVE = """\
The defaults take minutes, and a few GB of memory. For a quick, rough strategy:
  dramaha solve -g 2-7 --raise-cap 2 --levels 3 -o quick.strategy

It takes two to seven seats:
  dramaha solve -g 2-7 --seats 6
  dramaha solve -g sviten --seats 6 --betting pot-limit"""

CHART = """\
actions, from the start of the hand or the spot:
  fold, check, call, bet, raise   or f, x, c, b, r
  raise to 12, pot, all-in        where there is more than one size
  draw 2, pat                     or d2, p. The button draws last
  keep, refuse                    an open card

With no actions, three seats or more also show what each position opens with.

examples:
  dramaha chart 2-7.strategy raise
  dramaha chart 2-7.strategy raise call, check bet call, draw 2 pat
  dramaha chart 2-7.strategy raise call --hand 7s5h4d2cKh --flop Kd8c3s
  dramaha chart 2-7-Kd8c3s.solution bet call, draw 2 pat --turn Qh --csv turn.csv"""

SPOT = """\
The seat that acts first comes first. Each is one of:
  random            any hand
  range:TEXT        a range, such as range:AA or range:15%
  file:PATH         a file with one hand a line, and optional weights
  AsAhKsQh7c        one hand. After the flop, AsAh is every hand with those cards
On a turn or a river these are final hands. There, /pat or /2 after the first three
says that they are the hands dealt, and that the seat then drew so many cards.

a lock is the actions so far, a colon, and the play there:
  --lock "bet: fold 60%, call 40%"
  --lock "check bet: raise with range:KK"        these hands only. The others stay free
  --lock "bet: fold with draw:one pair,K-low"    or omaha:, by a chart's categories
  --lock check                                   the first decision

example:
  dramaha spot -g 2-7 -b Kd8c3sQh --pot 12 range:30%/1 vs random/2"""

EXPLOIT = """\
A strategy knows its own table. Any other bot needs -g, and takes the stakes as solve does.

examples:
  dramaha exploit 2-7.strategy
  dramaha exploit mybot:act -g sviten --betting pot-limit --seats 6"""

REVIEW = """\
Each seat whose cards are known is reviewed. A decision's cost is what the strategy thinks that
the best action is worth, less the one that was taken. It needs the pokerkit extra."""

ARENA = """\
The arena starts this command, and speaks to it on standard input and output.
All that the bot prints goes to standard error, as does the final score.

example:
  poker-arena run --game drawmaha-27-fl --bot builtin:caller \\
      --bot "cmd:dramaha arena mybot:act\""""

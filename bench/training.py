"""The guide "By self-play" at full size: `python bench/training.py`."""

from guides import load, timed

import dramaha_fast as df

ROUNDS, TABLES, HANDS = 300, 4096, 100_000

if __name__ == "__main__":
    guide = load("tables.md", "Writing a bot")
    policy, seconds = timed(lambda: guide["train"](ROUNDS, TABLES))
    print(f"trained on {ROUNDS * TABLES:,} hands, {ROUNDS * TABLES / seconds:,.0f} a second")
    # The training used the seeds below ROUNDS.
    for bot in (guide["Policy"](), policy):
        print(df.match([bot, df.bots.caller], guide["GAME"], guide["BETTING"], HANDS, seed=ROUNDS))

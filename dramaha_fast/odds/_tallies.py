"""From counts of outcomes to shares, probabilities and standard errors."""

from dataclasses import dataclass

import numpy as np

from .._arrays import Floats
from .._lazy import lazy
from .._native.measures import OUTCOMES, PARTS_OF_A_POT, measure

_EQUITY = measure(np.eye(OUTCOMES))["equity"]  # by outcome


@dataclass(frozen=True)
class Tally:
    """The weight of each outcome, with one row for each seat or each discard. Sums avoid BLAS,
    whose rounding depends on the machine."""

    outcomes: Floats
    deals: int = 0
    moments: Floats | None = None
    rarest_tries: float = 0  # see `least_error`

    def add(self, other: "Tally") -> "Tally":
        moments = self.moments
        if moments is not None and other.moments is not None:
            moments = moments + other.moments
        outcomes, deals = self.outcomes + other.outcomes, self.deals + other.deals
        return Tally(outcomes, deals, moments, self.rarest_tries + other.rarest_tries)

    @lazy
    def means(self) -> dict[str, Floats]:
        return measure(self.outcomes)

    def covariance(self) -> Floats:
        """Of the rows' sampled equities. Without moments, only the diagonal is filled in."""
        weight, equity = self.outcomes[0].sum(), self.means["equity"]
        if self.moments is None or not self.moments[-1, -1]:
            spread = (self.outcomes * (_EQUITY - equity[:, None]) ** 2).sum(axis=1)
            products, squares = np.diag(spread), weight
        else:
            full = np.tril(self.moments) + np.tril(self.moments, -1).T
            squares, cross = full[-1, -1], np.outer(full[-1, :-1] / PARTS_OF_A_POT, equity)
            products = (
                full[:-1, :-1] / PARTS_OF_A_POT**2
                - cross
                - cross.T
                + np.outer(equity, equity) * squares
            )
        if weight**2 <= squares * (1 + 1e-9):  # a single sample says nothing of the spread
            return np.diag(np.full(len(equity), 0.25))
        covariance: Floats = products / (weight**2 - squares)
        return covariance

    def least_error(self) -> float:
        """The spread of a sample says nothing of the deals that are too rare to be in it.

        Those may be about one in `deals`. But where a step of dealing takes many tries, a hand that
        lets it pass at once counts for that many times more.
        """
        tries_a_deal = self.rarest_tries / self.deals
        return min(max(1, tries_a_deal / 2) / self.deals, 0.5)

    def measured_error(self) -> Floats:
        return np.sqrt(np.maximum(self.covariance().diagonal(), 0))

    def stderr(self) -> Floats:
        return np.maximum(self.measured_error(), self.least_error())

    def gap_stderr(self, row: int) -> Floats:
        """Of the difference between this row's equity and each row's."""
        covariance = self.covariance()
        variance = np.maximum(covariance.diagonal(), 0)
        spread = np.sqrt(np.maximum(variance + variance[row] - 2 * covariance[row], 0))
        return np.where(np.arange(len(spread)) == row, 0, np.maximum(spread, self.least_error()))

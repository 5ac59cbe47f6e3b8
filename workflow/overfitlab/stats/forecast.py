"""What twice the rows would gain, going by a learning curve.

Above its floor, an error tends to fall as a power of the number of rows: n^−b. A few noisy points
cannot fix b, so the range takes in every b from a slow fall to the quickest that is usual.
"""

from overfitlab.stats.out_of_fold import Estimate

SLOWEST, USUAL, QUICKEST = 0.1, 0.5, 1.0


def doubling_gain(gain: Estimate, fewer: float, more: float, rows: float, most: float) -> Estimate:
    """From `rows` to twice as many, if the score rose by `gain` from `fewer` rows to `more`.

    `most` is all that is left to gain.
    """

    def share(b: float) -> float:
        return float((rows**-b - (2 * rows) ** -b) / (fewer**-b - more**-b))

    ends = [end * share(b) for end in (gain.low, gain.high) for b in (SLOWEST, QUICKEST)]
    return Estimate(*(min(one, most) for one in (gain.value * share(USUAL), min(ends), max(ends))))

"""Whether two animals' turns match better than chance, by circular time-shift surrogates and a step-down max test.

If two animals are independent, the shift at which their turns match best is uniform over all shifts. So it falls among
the 5% that are nearest to zero with a probability of 5%, and the same holds for the best of all independent pairs.
Taking pairs from the best match down, and stopping at the first that is best at another shift, therefore keeps the
family-wise error rate at 5%. Every shift is tried, so nothing is random.

In a short record a true delay may lie outside those 5%. It then counts only if its score is a multiple of that at
every distant shift, which the largest of a few chance scores almost never is.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Mask, Scalars

ERROR_RATE = 0.05  # the probability of one or more false links, over all pairs
FEWEST_SHARED = round(1 / ERROR_RATE)  # samples; with fewer, even one shift is too large a share
MARGIN = 2.5  # that multiple, for one pair
MARGIN_A_DECADE = 0.5  # more for each tenfold of pairs; both are set by trials on real fish that were shifted in time
HIGHEST = 1 - 1e-6  # correlation, which keeps Fisher's z finite


def beat_surrogates(headings: Scalars, lags: Indices, span: int, longest: int) -> Mask:
    """(N, N), above the diagonal: whether a column's turns follow a row's after that lag, beyond chance.

    `headings` is (N, T, 3), unit, and zero where unknown. `lags` is (N, N). Those, the `span` of a turn and the
    `longest` lag that was tried are in samples.
    """
    at_lag, best_near, best_surrogate = np.full((3, *lags.shape), -np.inf)
    best_distant = np.full(lags.shape, np.inf)
    for row, columns, scores in _scores(*_turns(headings, span)):
        shifts = scores.shape[1]
        reach = int((ERROR_RATE * shifts - 1) / 2)  # samples each way
        at_lag[row, columns] = scores[np.arange(len(columns)), lags[row, columns] % shifts]
        best_near[row, columns] = scores[:, np.arange(-reach, reach + 1)].max(axis=1)
        best_surrogate[row, columns] = scores[:, reach + 1 : shifts - reach].max(axis=1)
        if shifts >= 3 * longest - span:  # a third of them are distant
            distant = (lags[row, columns, None] + np.arange(longest, shifts - longest + 1)) % shifts
            best_distant[row, columns] = abs(np.take_along_axis(scores, distant, axis=1)).max(axis=1)
    threshold = best_surrogate[best_surrogate >= best_near].max(initial=-np.inf)
    margin = MARGIN + MARGIN_A_DECADE * np.log10(max(math.comb(len(headings), 2), 1))
    beaten: Mask = (at_lag > np.maximum(best_surrogate, threshold)) | (at_lag > margin * best_distant)
    return beaten


def _turns(headings: Scalars, span: int) -> tuple[NDArray[np.float32], Mask]:
    """(N, 3, T - span): the axis of each turn, times the rank of its size from 0 to 1. (N, T - span): which are known.

    Headings drift so slowly that their correlation peaks where the records' ends meet, at zero shift; turns do not.
    Ranks keep one glitch of a tracker from outweighing all else.
    """
    has_heading = np.asarray(headings.any(axis=2))
    known = has_heading[:, :-span] & has_heading[:, span:]
    turns = np.zeros((len(headings), 3, known.shape[1]), np.float32)
    for animal, own in enumerate(headings):
        axes = np.cross(own[:-span], own[span:])[known[animal]]
        sizes = np.linalg.norm(axes, axis=1)
        ranks = scipy.stats.rankdata(sizes) / max(len(sizes), 1)
        turns[animal][:, known[animal]] = axes.T * ranks / np.where(sizes > 0, sizes, 1)
    return turns, known


def _scores(turns: NDArray[np.float32], known: Mask) -> Iterator[tuple[int, Indices, Scalars]]:
    """An animal, some later ones, and (C, S): its score with each at every circular shift of the S samples shared.

    A score is Fisher's z of the correlation, in standard deviations over all shifts, so that pairs can be compared.
    """
    for rows, columns, shared in _blocks(known):
        of_rows, of_columns = (_unit_spectra(turns[animals].take(shared, axis=2)) for animals in (rows, columns))
        for row, spectrum in zip(rows, of_rows, strict=True):
            later = np.searchsorted(columns, row, "right")
            cross_spectra = np.einsum("af,caf->cf", spectrum.conj(), of_columns[later:])
            correlations = scipy.fft.irfft(cross_spectra, len(shared)).clip(-HIGHEST, HIGHEST)
            deviations = correlations.std(axis=1, keepdims=True)
            yield row, columns[later:], np.arctanh(correlations) / np.where(deviations > 0, deviations, 1)


def _blocks(known: Mask) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Two lists of animals, and the samples that any two of them share. Those with the same gaps share their FFTs."""
    by_gaps: dict[bytes, list[int]] = {}
    for animal, samples in enumerate(known):
        by_gaps.setdefault(samples.tobytes(), []).append(animal)
    groups = [np.array(animals) for animals in by_gaps.values()]
    patterns = known[[animals[0] for animals in groups]]
    overlaps = patterns.astype(np.float32) @ patterns.T.astype(np.float32)
    for first, second in np.argwhere(overlaps >= FEWEST_SHARED):
        if groups[first][0] < groups[second][-1]:
            shared = np.flatnonzero(patterns[first] & patterns[second])
            yield groups[first], groups[second], shared[: _fast_length(len(shared))]


@cache
def _fast_length(samples: int) -> int:
    """The most of them that have a fast FFT. A length with a large prime factor takes several times as long."""
    return next(length for length in range(samples, 0, -1) if scipy.fft.next_fast_len(length) == length)


def _unit_spectra(turns: NDArray[np.float32]) -> NDArray[Any]:
    """(N, 3, F): of each animal's turns less their mean, scaled to a sum of squares of 1."""
    centered = turns - turns.mean(axis=2, keepdims=True)
    norms = np.linalg.norm(centered, axis=(1, 2), keepdims=True)
    spectra: NDArray[Any] = scipy.fft.rfft(centered / np.where(norms > 0, norms, 1))
    return spectra

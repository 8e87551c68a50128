"""Whether two animals' turns match better than chance, by circular time-shift surrogates and a step-down max test.

If two animals are independent, the shift at which their turns match best is uniform over all shifts. So it falls among
the 5% that are nearest to zero with a probability of 5%, and the same holds for the best of all independent pairs.
Taking pairs from the best match down, and stopping at the first that is best at another shift, therefore keeps the
family-wise error rate at 5%. Every shift is tried, so nothing is random.

In a short record a true delay may lie outside those 5%. It then counts only if its score exceeds the score at every
distant shift by a large factor, which the largest of a few chance scores almost never does.
"""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Mask, Scalars

ERROR_RATE = 0.05  # the probability of one or more false links, over all pairs
MIN_OVERLAP = round(1 / ERROR_RATE)  # samples; with fewer, a single shift is already more than that fraction
# The factor for a short record, for one pair and for each tenfold increase in pairs. Both were set by trials on tracks
# of real fish that were shifted in time.
MARGIN = 2.5
MARGIN_PER_DECADE = 0.5
MAX_CORRELATION = 1 - 1e-6  # keeps Fisher's z finite


def significant_links(headings: Scalars, lags: Indices, turn_span: int, max_lag: int) -> Mask:
    """(N, N), above the diagonal: whether the column's turns follow the row's at their lag, beyond chance.

    `headings` is (N, T, 3) unit vectors, zero where unknown. `lags`, (N, N), `turn_span` and `max_lag` are in samples.
    """
    at_lag, best_near_zero, best_surrogate = np.full((3, *lags.shape), -np.inf)
    best_distant = np.full(lags.shape, np.inf)
    for row, columns, scores in _scores_by_shift(*_ranked_turns(headings, turn_span)):
        shift_count = scores.shape[1]
        window = int((ERROR_RATE * shift_count - 1) / 2)  # shifts on each side of zero
        at_lag[row, columns] = scores[np.arange(len(columns)), lags[row, columns] % shift_count]
        best_near_zero[row, columns] = scores[:, np.arange(-window, window + 1)].max(axis=1)
        best_surrogate[row, columns] = scores[:, window + 1 : shift_count - window].max(axis=1)
        if shift_count >= 3 * max_lag - turn_span:  # about a third of the shifts, or more, are distant
            distant = (lags[row, columns, None] + np.arange(max_lag, shift_count - max_lag + 1)) % shift_count
            best_distant[row, columns] = abs(np.take_along_axis(scores, distant, axis=1)).max(axis=1)

    step_down_threshold = best_surrogate[best_surrogate >= best_near_zero].max(initial=-np.inf)
    passes_step_down = at_lag > np.maximum(best_surrogate, step_down_threshold)
    pair_count = max(math.comb(len(headings), 2), 1)
    passes_margin = at_lag > (MARGIN + MARGIN_PER_DECADE * np.log10(pair_count)) * best_distant
    is_significant: Mask = passes_step_down | passes_margin
    return is_significant


def _ranked_turns(headings: Scalars, span: int) -> tuple[NDArray[np.float32], Mask]:
    """Each turn's axis times the rank of its size from 0 to 1, (N, 3, T - span), and which are known, (N, T - span).

    Headings drift so slowly that their correlation peaks at zero shift, where the records' ends meet; turns do not.
    Ranks keep one glitch of a tracker from outweighing everything else.
    """
    has_heading = np.asarray(headings.any(axis=2))
    is_known = has_heading[:, :-span] & has_heading[:, span:]
    turns = np.zeros((len(headings), 3, is_known.shape[1]), np.float32)
    for animal, series in enumerate(headings):
        axes = np.cross(series[:-span], series[span:])[is_known[animal]]
        sizes = np.linalg.norm(axes, axis=1)
        ranks = scipy.stats.rankdata(sizes) / max(len(sizes), 1)
        turns[animal][:, is_known[animal]] = axes.T * ranks / np.where(sizes > 0, sizes, 1)
    return turns, is_known


def _scores_by_shift(turns: NDArray[np.float32], is_known: Mask) -> Iterator[tuple[int, Indices, Scalars]]:
    """Yield an animal, C animals of higher index, and their scores at every circular shift of S shared samples, (C, S).

    A score is Fisher's z of the correlation, in standard deviations over all shifts, so that pairs can be compared.
    """
    for rows, columns, shared in _blocks(is_known):
        row_spectra = _normalized_spectra(turns[rows].take(shared, axis=2))
        column_spectra = _normalized_spectra(turns[columns].take(shared, axis=2))
        for row, spectrum in zip(rows, row_spectra, strict=True):
            start = np.searchsorted(columns, row, "right")
            cross_spectra = np.einsum("af,caf->cf", spectrum.conj(), column_spectra[start:])
            correlations = scipy.fft.irfft(cross_spectra, len(shared)).clip(-MAX_CORRELATION, MAX_CORRELATION)
            deviations = correlations.std(axis=1, keepdims=True)
            yield row, columns[start:], np.arctanh(correlations) / np.where(deviations > 0, deviations, 1)


def _blocks(is_known: Mask) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Yield two sets of animals and the samples that they share. A set has one pattern of gaps, so FFTs are reused."""
    by_pattern: dict[bytes, list[int]] = {}
    for animal, pattern in enumerate(is_known):
        by_pattern.setdefault(pattern.tobytes(), []).append(animal)
    groups = [np.array(animals) for animals in by_pattern.values()]
    patterns = is_known[[animals[0] for animals in groups]]
    overlaps = patterns.astype(np.float32) @ patterns.T.astype(np.float32)
    for first, second in np.argwhere(overlaps >= MIN_OVERLAP):
        if groups[first][0] < groups[second][-1]:  # some pair lies above the diagonal
            shared = np.flatnonzero(patterns[first] & patterns[second])
            yield groups[first], groups[second], shared[: _previous_fast_length(len(shared))]


@cache
def _previous_fast_length(length: int) -> int:
    """The longest FFT up to `length` that is fast. One with a large prime factor takes several times as long."""
    return next(size for size in range(length, 0, -1) if scipy.fft.next_fast_len(size) == size)


def _normalized_spectra(turns: NDArray[np.float32]) -> NDArray[np.complex64]:
    """(N, 3, F): the FFT of each animal's turns, centred and scaled to a sum of squares of 1."""
    centered = turns - turns.mean(axis=2, keepdims=True)
    norms = np.linalg.norm(centered, axis=(1, 2), keepdims=True)
    spectra: NDArray[np.complex64] = scipy.fft.rfft(centered / np.where(norms > 0, norms, 1))
    return spectra

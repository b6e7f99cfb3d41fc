"""The trend under a scale's readings."""

import datetime as dt
from collections.abc import Mapping
from itertools import combinations
from statistics import linear_regression, median

Readings = Mapping[dt.date, float]

JUMP = 0.03
_SMOOTHING = 0.1
_NEIGHBOURS = 7


def _robust_line(points: list[tuple[int, float]]) -> tuple[float, float]:
    """Theil-Sen: the median slope between pairs, which a wild reading cannot pull."""
    slope = median((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2))
    return slope, median(y - slope * x for x, y in points)


def believable(readings: Readings) -> dict[dt.date, float]:
    """In date order, without those over 3% from the median of the nearest readings."""
    if len(readings) < 3:
        return dict(sorted(readings.items()))
    kept = {}
    for date, kg in sorted(readings.items()):
        near = sorted(readings, key=lambda other: abs(other - date))[:_NEIGHBOURS]
        usual = median(readings[other] for other in near)
        # Readings far apart may really differ.
        drift = 0.002 * median(abs(other - date).days for other in near)
        if abs(kg - usual) <= (JUMP + drift) * usual:
            kept[date] = kg
    return kept


def trend(readings: Readings) -> dict[dt.date, float]:
    """A moving average for each believable reading, moving a tenth of the way each day."""
    kept = believable(readings)
    if not kept:
        return {}
    last = min(kept)
    level = median(kg for date, kg in kept.items() if (date - last).days < 5)
    levels = {}
    for date, kg in kept.items():
        level += (1 - (1 - _SMOOTHING) ** (date - last).days) * (kg - level)
        levels[date], last = round(level, 2), date
    return levels


def kg_a_day(readings: Readings) -> float:
    """Least squares, after dropping readings far from a robust line. Needs three readings."""
    points = [(date.toordinal(), kg) for date, kg in readings.items()]
    slope, level = _robust_line(points)
    misses = [abs(y - slope * x - level) for x, y in points]
    limit = max(1.0, 5 * median(misses))
    kept = [point for point, miss in zip(points, misses, strict=True) if miss <= limit]
    return linear_regression([x for x, _ in kept], [y for _, y in kept]).slope


def too_fast(kg_a_week: float, weight_kg: float) -> bool:
    """Whether this is a loss of over 1.5% a week."""
    return -kg_a_week > 0.015 * weight_kg

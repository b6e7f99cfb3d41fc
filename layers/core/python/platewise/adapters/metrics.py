"""Metrics as lines of CloudWatch's embedded format on standard output."""

from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

NAMESPACE = "Platewise"


class CloudWatchMetrics:
    """Each metric has the dimension `service=platewise`, and any that are given."""

    def count(self, name: str, **dimensions: str) -> None:
        _publish(name, MetricUnit.Count, 1, dimensions)

    def milliseconds(self, name: str, value: float, **dimensions: str) -> None:
        _publish(name, MetricUnit.Milliseconds, value, dimensions)


def _publish(name: str, unit: MetricUnit, value: float, dimensions: dict[str, str]) -> None:
    # Powertools' `Metrics` shares its state across the process, and so between requests.
    metrics = EphemeralMetrics(namespace=NAMESPACE, service="platewise")
    for dimension, label in dimensions.items():
        metrics.add_dimension(dimension, label)
    metrics.add_metric(name, unit, value)
    metrics.flush_metrics()

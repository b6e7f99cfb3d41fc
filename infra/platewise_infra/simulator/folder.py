"""The output folder. Its CSV file is the only record of how far a batch has got."""

from collections.abc import Iterable
from pathlib import Path

from platewise.domain.errors import InvalidError
from platewise_infra.cli.errors import CommandError
from platewise_infra.simulator.files import append, encoded, naming, read_text, replace
from platewise_infra.simulator.results import performance, queries, report
from platewise_infra.simulator.results.performance import QueryResult, read_results, results_csv
from platewise_infra.simulator.results.queries import queries_csv, read_queries, with_uses


class ResultsFolder:
    """Reads what is there already. Nothing is written until there is something to add."""

    def __init__(self, path: Path) -> None:
        if path.is_file():
            raise CommandError(f"--out: {path} is a file, not a folder.")
        self.performance = path / performance.FILE_NAME
        self.queries = path / queries.FILE_NAME
        self.stats = path / report.FILE_NAME
        self.results = _results_in(self.performance)
        with naming(self.queries):
            text = _text_in(self.queries)
            self._listed = read_queries(text) if text.strip() else []
        self._size = 0

    @property
    def next_test_id(self) -> int:
        return max((result.test_id for result in self.results), default=0) + 1

    def open(self) -> None:
        """Leaves both files in the form that is written here, keeping a copy of any other."""
        listed = {queries.query_id(query.text) for query in self._listed}
        unlisted = [r for r in self.results if queries.query_id(r.query) not in listed]
        _normalise(self.queries, queries_csv(self._listed))
        _normalise(self.performance, results_csv(self.results))
        self._list(unlisted)
        self._size = self.performance.stat().st_size

    def add(self, result: QueryResult) -> None:
        with naming(self.performance):
            if self.performance.stat().st_size != self._size:
                raise CommandError(
                    f"{self.performance} was changed by something else. Close any spreadsheet or "
                    "other simulation that is using it, and run the same command to go on."
                )
        row = encoded(results_csv([result], header=False))
        append(self.performance, row)
        self._size += len(row)
        self.results.append(result)
        self._list([result])

    def rewrite(self, results: Iterable[QueryResult]) -> None:
        earlier, self.results = self.results, list(results)
        replace(self.performance, results_csv(self.results))
        self._list(self.results[len(earlier) :])

    def write_stats(self) -> None:
        replace(self.stats, report.report(self.results))

    def _list(self, results: Iterable[QueryResult]) -> None:
        self._listed = with_uses(self._listed, ((r.query, r.started) for r in results))
        replace(self.queries, queries_csv(self._listed))


def _text_in(path: Path) -> str:
    return read_text(path) if path.exists() else ""


def _results_in(path: Path) -> list[QueryResult]:
    with naming(path):
        text = _text_in(path)
        if not text.strip():
            return []
        data = path.read_bytes()
        # A full disk or a power cut can leave half a row. Ours all end in }" and CRLF.
        if data.startswith(encoded(results_csv([]))) and not data.endswith((b"\n", b'}"')):
            whole = text[: text.rfind('}"\n') + 3] if '}"\n' in text else results_csv([])
            try:
                return read_results(whole)
            except InvalidError:
                pass  # the fault is further up, and is reported below
        return read_results(text)


def _normalise(path: Path, text: str) -> None:
    with naming(path):
        before = path.read_bytes() if path.exists() else b""
        if before == encoded(text):
            return
        if before:
            copies = (path.with_name(f"{path.name}.{n}.bak") for n in range(1, 1_000_000))
            next(copy for copy in copies if not copy.exists()).write_bytes(before)
    replace(path, text)

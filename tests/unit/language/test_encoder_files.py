import hashlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from platewise.language.classifier import encoder, encoder_source
from platewise.language.classifier.encoder_source import (
    CHECKSUMS,
    FOLDER_VARIABLE,
    MODEL,
    READER_VARIABLE,
    NoEncoderError,
    encoder_files,
    reader_in_use,
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Two small files that pass the check, in a process that has not yet tried to load any."""
    for name in CHECKSUMS:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
        monkeypatch.setitem(CHECKSUMS, name, hashlib.sha256(name.encode()).hexdigest())
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(encoder_source, "_Download", lambda *_: pytest.fail("It went to the hub"))
    monkeypatch.setattr(encoder_source.outcome, "loaded", None)
    monkeypatch.setattr(encoder, "_encoder", None)
    return tmp_path


def test_a_named_folder_gives_its_files(folder):
    assert encoder_files() == {name: folder / name for name in CHECKSUMS}
    assert reader_in_use() == "encoder"


@pytest.mark.parametrize("name", CHECKSUMS)
def test_a_changed_file_is_refused(folder, name):
    (folder / name).write_text("another")
    with pytest.raises(NoEncoderError, match=f"{name} is not the file"):
        encoder_files()
    assert reader_in_use() == "ngrams"
    assert encoder.available_encoder() is None


@pytest.mark.parametrize("place", ["missing", "onnx", MODEL], ids=["missing", "other", "a file"])
def test_a_folder_without_the_files_means_offline(folder, place, monkeypatch, capsys):
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder / place))
    with pytest.raises(NoEncoderError, match="Cannot read"):
        encoder_files()
    assert encoder.available_encoder() is None
    assert reader_in_use() == "ngrams"
    assert capsys.readouterr().err == ""


def test_files_that_do_not_load_leave_the_ngrams_and_health_says_so():
    assert encoder.available_encoder() is None
    assert reader_in_use() == "ngrams"


def test_a_deployment_does_not_fall_back(folder, monkeypatch):
    monkeypatch.setenv(READER_VARIABLE, "encoder")
    (folder / MODEL).unlink()
    with pytest.raises(NoEncoderError):
        encoder.available_encoder()


def test_threads_that_come_first_together_share_one_encoder(monkeypatch):
    together = threading.Barrier(8)

    def slow(*_):
        time.sleep(0.05)
        return object()

    def ask(_):
        together.wait()
        return encoder.available_encoder()

    monkeypatch.setattr(encoder, "Encoder", slow)
    with ThreadPoolExecutor(8) as pool:
        (only,) = set(pool.map(ask, range(8)))
    assert only is not None

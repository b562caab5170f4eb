import io

import pytest

from p2p_ttr.ui.plain.console import MAX_TYPED, Console


def lines_of(data, chunk):
    stream, out = io.BytesIO(data), io.StringIO()
    console = Console(lambda: stream.read(chunk), out, interactive=False)
    return list(iter(console.ask, None)), out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_reads_alike_however_it_was_saved(encoding):
    lines, _ = lines_of("say 안녕\r\n\r\n  quit".encode(encoding), chunk=3)
    assert lines == ["say 안녕", "", "quit"]


def test_input_is_cut_short_and_echoed_as_harmless_text():
    lines, echoed = lines_of(b"x" * 1_000_000 + b"\n\x1b[2Jhi\xff\n", chunk=4096)
    assert lines == ["x" * MAX_TYPED, "[2Jhi\ufffd"]
    assert "\x1b" not in echoed

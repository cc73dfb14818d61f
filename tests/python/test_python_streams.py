"""A message that is a stream ends only at its end, and is never empty by mistake."""

import gzip
import io
import os
import socket
from pathlib import Path
from threading import Event, Thread

import pytest

from support.package import provec
from support.protocols import KEY

MESSAGE = b"the first half, and the second half"


@pytest.fixture(params=["p256", "sm2"])
def calls(request):
    """sign(message) and verify(signature, message) of one key."""
    kinds = {"p256": (provec.P256PrivateKey, {}), "sm2": (provec.SM2PrivateKey, {"id": b"a"})}
    kind, settings = kinds[request.param]
    key = kind(KEY)
    return (
        lambda message: key.sign(message, **settings),
        lambda *arguments, **more: key.public_key().verify(*arguments, **settings, **more),
    )


def pipe(buffering):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    return open(reader, "rb", buffering), open(writer, "wb", 0)


def socket_pair(buffering):
    reader, writer = socket.socketpair()
    with reader, writer:
        reader.setblocking(False)
        return reader.makefile("rb", buffering), writer.makefile("wb", 0)


class Watched:
    """A stream that tells when it has run dry."""

    def __init__(self, file):
        self.file, self.fileno, self.dry, self.reads = file, file.fileno, Event(), 0

    def read(self, size):
        self.reads += 1
        if (chunk := self.file.read(size)) is None:
            self.dry.set()
        return chunk


@pytest.mark.parametrize("buffering", [0, -1])
@pytest.mark.parametrize("channel", [pipe, socket_pair])
def test_a_non_blocking_stream_is_waited_for(calls, channel, buffering):
    sign, verify = calls
    reader, writer = channel(buffering)
    stream = Watched(reader)

    def write_the_rest():
        with writer:
            stream.dry.wait(60)
            writer.write(MESSAGE[16:])

    writer.write(MESSAGE[:16])
    thread = Thread(target=write_the_rest)
    thread.start()
    with reader:
        signature = sign(stream)
    thread.join()
    verify(signature, MESSAGE)
    assert stream.dry.is_set()
    assert stream.reads <= 6


@pytest.mark.parametrize("raises", [False, True])
def test_a_stream_that_cannot_be_waited_for_is_an_error(calls, raises):
    class Stalled(io.RawIOBase):
        def read(self, size):
            if raises:
                raise BlockingIOError

    with pytest.raises(provec.InvalidInputError, match="non-blocking"):
        calls[0](Stalled())


def test_a_text_stream_is_named(calls):
    class Wrapper:
        read = io.StringIO("text").read

    for stream in (io.StringIO(""), io.TextIOWrapper(io.BytesIO(b"\xff")), Wrapper()):
        with pytest.raises(TypeError, match=r'text stream.*"rb"'):
            calls[0](stream)


class Wrapper:
    """No io class, like a progress bar."""

    def __init__(self, file):
        self.read, self.seekable = file.read, file.seekable
        self.tell, self.seek = file.tell, file.seek


@pytest.mark.parametrize("wrap", [lambda file: file, Wrapper])
def test_a_stream_at_its_end_is_an_error(calls, wrap, tmp_path):
    sign, verify = calls
    with (tmp_path / "message").open("w+b") as file:
        for stream in (file, io.BytesIO()):
            stream.write(MESSAGE)
            with pytest.raises(provec.InvalidInputError, match="already at its end"):
                sign(wrap(stream))
            with pytest.raises(provec.InvalidInputError, match="already at its end"):
                verify(sign(b""), wrap(stream))
            assert stream.tell() == len(MESSAGE)
            stream.seek(16)
            verify(sign(wrap(stream)), MESSAGE[16:])


def test_an_empty_stream_is_the_empty_message(calls):
    sign, verify = calls
    emptied = io.BytesIO(MESSAGE)
    emptied.read()
    emptied.truncate(0)
    with Path(os.devnull).open("rb") as null:
        for stream in (io.BytesIO(), emptied, null):
            verify(sign(stream), b"")


def test_a_file_that_states_no_size_is_read_and_has_an_end(calls):
    sign, verify = calls
    path = Path("/proc/self/cmdline")
    with path.open("rb") as file:
        verify(sign(file), path.read_bytes())
        with pytest.raises(provec.InvalidInputError, match="already at its end"):
            sign(file)


def test_a_stream_that_only_claims_to_seek_is_still_rejected(calls):
    class Unseekable(io.BytesIO):
        def seek(self, *arguments):
            raise OSError("illegal seek")

    sign, verify = calls
    stream = gzip.GzipFile(fileobj=Unseekable(gzip.compress(bytes(2 << 20))))
    with pytest.raises(provec.BadSignatureError, match="cannot seek"):
        verify(sign(MESSAGE), stream, explain=True)

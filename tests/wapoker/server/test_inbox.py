"""Where a request ends, beside h11."""

import h11
from hypothesis import given, settings
from hypothesis import strategies as st

from wapoker.server.inbox import Inbox

bodies = st.lists(st.binary(min_size=1, max_size=20) | st.just(b"\r\n0\r\n\r\n"), max_size=3)
sizes = st.sampled_from([b"%x", b"%X", b"%04x", b"%x;a=b", b'%x;a="0"', b"%x "])
trailers = st.sampled_from([b"", b"X: 1\r\n", b"X: 1\r\nY: 0\r\n"])


@st.composite
def requests(draw):
    parts, head = draw(bodies), b"POST /new HTTP/1.1\r\nHost: a\r\n"
    if draw(st.booleans()):
        body = b"".join(parts)
        return (
            head
            + draw(st.sampled_from([b"Content-Length: %d", b"content-length:%03d "])) % len(body)
            + b"\r\n\r\n"
            + body
        )
    chunks = b"".join(draw(sizes) % len(part) + b"\r\n" + part + b"\r\n" for part in parts)
    return (
        head
        + b"Transfer-Encoding: Chunked\r\n\r\n"
        + chunks
        + draw(sizes) % 0
        + b"\r\n"
        + draw(trailers)
        + b"\r\n"
    )


def by_h11(data):
    """The body and what follows it, or None while there is more to come."""
    peer, body = h11.Connection(h11.SERVER), b""
    peer.receive_data(data)
    while (event := peer.next_event()) is not h11.NEED_DATA:
        if isinstance(event, h11.EndOfMessage):
            return body, peer.trailing_data[0]
        body += getattr(event, "data", b"")
    return None


def by_us(data, step):
    inbox = Inbox()
    for at in range(0, len(data), step):
        inbox.data += data[at : at + step]
        inbox.has_data()
    return inbox.refused or ((inbox.take()[1], inbox.data) if inbox.has_data() else None)


@settings(max_examples=400)
@given(requests(), st.sampled_from([b"", b"GET /"]), st.sampled_from([1, 7, 9999]))
def test_a_good_request_is_framed_as_h11_frames_it(request, after, step):
    assert by_us(request + after, step) == by_h11(request + after) is not None


@settings(max_examples=300)
@given(
    requests(),
    st.integers(28, 150),
    st.integers(0, 2),
    st.sampled_from([b"", b"\r\n", b"\n", b"-", b"0", b" ", b"f" * 30, b":"]),
)
def test_a_damaged_request_is_refused_or_framed_as_h11_frames_it(request, at, cut, junk):
    data = request[:at] + junk + request[at + cut :]
    if isinstance(ours := by_us(data, 9999), tuple):
        assert ours == by_h11(data)

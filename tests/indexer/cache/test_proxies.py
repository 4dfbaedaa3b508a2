import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor import AdvisorError
from tests.support import entry, feed_bytes, serve


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # httpcore leaves a refused socket to the collector
def test_a_desktop_socks_proxy_is_spoken_to_as_socks_5(advisor_of, monkeypatch):
    def refuse(listener):
        with listener.accept()[0] as connection:
            greeting = connection.recv(10)
            connection.sendall(b"\x05\xff")
            return greeting

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(10)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        monkeypatch.setenv("ALL_PROXY", f"socks://{address}/")
        greeting = pool.submit(refuse, listener)
        with pytest.raises(AdvisorError, match="proxy refused"):
            advisor_of().rebuild(f"https://{address}/feed")
        assert greeting.result()[0] == 5


@pytest.mark.parametrize(
    ("host", "no_proxy"),
    [
        ("localhost", "localhost"),
        ("localhost", "*host"),
        ("127.0.0.1", "*"),
        ("127.0.0.1", "localhost, 127.0.0.0/8,::1"),
        ("127.0.0.1", "fe80::/10,127.0.0.1:{port}"),
    ],
)
def test_an_address_in_no_proxy_goes_directly_whatever_the_proxy(advisor_of, monkeypatch, host, no_proxy):
    with serve(lambda request: request.reply(200, feed_bytes(entry("shot")))) as url:
        port = url.rpartition(":")[2]
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{port}")
        monkeypatch.setenv("NO_PROXY", no_proxy.format(port=port))
        assert advisor_of().rebuild(url).built
        with pytest.raises(AdvisorError, match=r"Can't reach.*SSL"):  # the server is reached, and speaks no TLS
            advisor_of().rebuild(f"https://{host}:{port}")

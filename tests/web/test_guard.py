"""What another site's page could send, sent to our own server."""

import http.client

import pytest

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
WAYS_IN = [("/", {}, 200), (SOCKET + "polling", {}, 200), (SOCKET + "websocket", UPGRADE, 101)]


def ask(server, path, headers, method="GET"):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=90)
    try:
        headers = {name: value.format(port=server.port) for name, value in headers.items()}
        connection.request(method, path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


def test_only_our_own_page_gets_in(server):
    ours = [
        {"Origin": "http://127.0.0.1:{port}"},
        {"Host": "localhost:{port}", "Origin": "http://localhost:{port}"},
    ]
    theirs = [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example:{port}", "Origin": "http://other.example:{port}"},
        {"Host": "localhost.other.example:{port}"},
        {"Host": "127.0.0.1.other.example:{port}"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"},
    ]
    for path, usual, welcome in WAYS_IN:
        assert [ask(server, path, usual | one).status for one in ours] == [welcome] * len(ours)
        assert [ask(server, path, usual | one).status for one in theirs] == [403] * len(theirs)


def test_a_link_from_elsewhere_opens_but_not_in_a_frame(server):
    response = ask(server, "/", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert response.status == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "size", [{"Content-Length": "999999999"}, {"Transfer-Encoding": "chunked"}]
)
def test_an_upload_is_refused_before_it_fills_the_disk(server, size):
    assert ask(server, "/_nicegui/client/a/upload/1", size, "POST").status == 403


def test_it_listens_on_this_machine_alone(server):
    listening = [one.laddr for one in server.process.net_connections() if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]

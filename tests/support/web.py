"""Loopback HTTP servers: a general one, and one that follows GitHub's documentation."""

import json
import threading
from contextlib import contextmanager
from datetime import datetime
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from omadigest.core.clock import iso
from tests.support.loopback import http_server

TOKEN = "ghp_invented"


class Request(NamedTuple):
    path: str
    query: dict
    headers: object


class Site:
    """`answer` takes a request and returns status, headers and body. With None for an answer, it hangs."""

    def __init__(self):
        self.url = ""
        self.requests = []
        self.stopping = threading.Event()

    def answer(self, request):
        return 404, {}, b""


@contextmanager
def serving(site):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            site.requests.append(request := Request(url.path, dict(parse_qsl(url.query)), self.headers))
            if (answer := site.answer(request)) is None:
                site.stopping.wait()
                return
            status, headers, body = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    with http_server(Handler, site.stopping) as address:
        site.url = address
        yield site


class GitHub(Site):
    """An Enterprise site, since only those have an address of their own."""

    def __init__(self):
        super().__init__()
        self.threads = {}
        self.subjects = {}
        self.interval = 60

    def notify(self, number, reason, title, at, *, kind="pulls", **state):
        """A `kind` of None is a subject without an address, as a workflow run is."""
        path = f"/api/v3/repos/acme/api/{kind}/{number}"
        self.threads[number] = {
            "id": str(number),
            "unread": True,
            "reason": reason,
            "updated_at": iso(at),
            "subject": {"title": title, "url": kind and self.url + path, "latest_comment_url": None},
            "repository": {"full_name": "acme/api", "html_url": f"{self.url}/acme/api"},
        }
        if state:
            self.subjects[path] = state

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        if request.path in self.subjects:
            return 200, {}, self.subjects[request.path]
        if request.path != "/api/v3/notifications":
            return 404, {}, {"message": "Not Found"}
        threads = [each for each in self.threads.values() if each["updated_at"] > request.query["since"]]
        threads = [each for each in threads if each["unread"] or request.query.get("all") == "true"]
        threads.sort(key=lambda thread: thread["updated_at"], reverse=True)
        headers = {"X-Poll-Interval": self.interval}
        if threads:
            newest = datetime.fromisoformat(threads[0]["updated_at"]).timestamp()
            headers["Last-Modified"] = formatdate(newest, usegmt=True)
            if request.headers["If-Modified-Since"] == headers["Last-Modified"]:
                return 304, headers, b""
        size, page = min(int(request.query.get("per_page", 50)), 50), int(request.query.get("page", 1))
        if len(threads) > size * page:
            following = urlencode({**request.query, "page": page + 1})
            headers["Link"] = f'<{self.url}{request.path}?{following}>; rel="next"'
        return 200, headers, threads[size * (page - 1) : size * page]

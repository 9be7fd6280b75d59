"""Scripted models: a loopback server that answers as told, and a world whose questions the test answers."""

import asyncio
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from importlib import import_module
from typing import NamedTuple

from omadigest.api.encoding import to_data
from omadigest.core.effects import AskModel, ReviewEnded
from omadigest.core.views.digests import requested_view
from tests.support.loopback import http_server
from tests.support.world import World

# A world opens no connection, so nothing has to listen here.
LOCAL = {"url": "http://127.0.0.1:9/v1", "name": "scripted", "local": True}
REMOTE = {**LOCAL, "local": False}


def step(action, **fields):
    return json.dumps({"step": {"action": action, **fields}})


def told(groups, headline, detail="", *, needs_you=True, **fields):
    return {
        "groups": groups.split(),
        "headline": headline,
        "detail": detail,
        "needs_you": needs_you,
        **fields,
    }


def digest_of(*entries, template="general"):
    return step("digest", template=template, entries=entries)


def search_for(words, **days):
    return step("search_attention_memory", words=words, **days)


class ModelWorld(World):
    def __init__(self, mode=None, *, model=LOCAL, **options):
        super().__init__(mode, model=model, **options)

    @property
    def asked(self):
        return self.sent(AskModel)

    @property
    def shown(self):
        """The opening of the latest question."""
        return json.loads(self.asked[-1].question.turns[0])

    @property
    def found(self):
        return json.loads(self.asked[-1].question.turns[-1])["found"]

    @property
    def note(self):
        return self.broker.showing.fallback

    def press_plus(self):
        review = self.broker.request_digest(self.now)
        self.settle()
        return review

    def answer(self, text):
        """The digest that follows, or None while the review goes on."""
        review = self.asked[-1].review
        self.broker.judged(review, text, self.now)
        self.settle()
        return self.outcome(review)

    def outcome(self, review):
        ended = next((effect for effect in self.sent(ReviewEnded) if effect.review == review), None)
        return ended and to_data(requested_view(self.broker, self.state.digests.get(ended.digest), self.now))

    def review(self, text):
        self.press_plus()
        return self.answer(text)

    def deliver(self):
        """Makes history of what is pending."""
        self.press_plus()
        self.broker.cancel_review(self.now)
        self.settle()


async def exchange_in_thread(child, **request):
    """In place of the child, which spends a second of every request on importing `openai`."""
    return await asyncio.to_thread(
        getattr(import_module(f"omadigest.adapters.llm.{child}"), child), **request
    )


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    headers: tuple = ()
    hangs: bool = False
    drips: bool = False


def completion(content, finish_reason="stop"):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content},
    }
    return Reply(json.dumps({"object": "chat.completion", "choices": [choice]}).encode())


class Received(NamedTuple):
    path: str
    headers: object
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


class ModelServer:
    """Gives its `replies` in turn, and the last one from then on. A string is a model's answer."""

    def __init__(self):
        self.url = ""
        self.replies = [Reply(hangs=True)]
        self.requests = []
        self.pages = {}
        """What it says of itself, by path: a document or a `Reply`. Requests for these are `surveys`."""
        self.surveys = []
        self.stopping = threading.Event()
        self.hung_up = threading.Event()

    def says(self, *replies):
        self.replies = list(replies)

    def offers(self, *models):
        self.pages["/v1/models"] = {"object": "list", "data": models}

    def reply_to(self, request):
        if not request.path.endswith("/chat/completions"):
            self.surveys.append(request)
            page = self.pages.get(request.path, Reply(status=404))
            return page if isinstance(page, Reply) else Reply(json.dumps(page).encode())
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies[1:] else self.replies[0]
        return completion(reply) if isinstance(reply, str) else reply


@contextmanager
def model_server():
    model = ModelServer()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = model.reply_to(Received(self.path, self.headers, raw))
            if reply.hangs:
                self.rfile.read()
                model.hung_up.set()
                return
            self.send_response(reply.status)
            for header in (("Content-Type", "application/json"), *reply.headers):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body)
            while reply.drips and not model.stopping.wait(0.05):
                self.wfile.write(b" ")

        def do_GET(self):
            self.do_POST()

    with http_server(Handler, model.stopping) as address:
        model.url = f"{address}/v1"
        yield model

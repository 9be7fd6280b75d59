"""Every byte that a model's server receives over three days of notifications."""

import json
import re
from dataclasses import replace

from omadigest.adapters import paths
from omadigest.adapters.llm.endpoint import request_body
from omadigest.adapters.llm.exchange import exchange
from omadigest.core import limits
from omadigest.core.effects import AskModel
from omadigest.core.inbox.reader import Reader
from omadigest.core.records.vocabulary import Privacy
from omadigest.core.replay.fixtures import parse_fixture
from tests.support.model import ModelWorld, digest_of, model_server, search_for, step

MARK = "zqprivate"
MODES = {"slack": Privacy.SHARE, "github": Privacy.SHARE, "discord": Privacy.COUNT, "gmail": Privacy.IGNORE}


class Prying(ModelWorld):
    """Its model uses every recall call of every review, and its user gives feedback on everything."""

    def __init__(self, server, *, local):
        self.server = server
        super().__init__(model={"url": server.url, "name": "prying", "local": local}, start=0)

    def carry_out(self, effect):
        super().carry_out(effect)
        if isinstance(effect, AskModel):
            self.server.says(self._next_step(made=len(effect.question.turns) // 2))
            body = request_body(effect.settings, effect.question)
            reply = exchange(url=self.server.url, key="", use_proxy=False, seconds=60, body=body)
            self.broker.judged(effect.review, reply["text"], self.now)
            for entry in self.broker.open_entries(self.now):
                if entry.useful is None:
                    self.broker.feedback(entry.id, True, self.now)

    def _next_step(self, made):
        shown = self.shown
        if made == shown["recall_calls_left"]:
            return digest_of(template=shown["templates"][0]["id"])
        zoom = step("zoom_attention_memory", span=shown["memory"][-1]["id"])
        return [search_for("e"), step("read_attention_thread", subject="s1"), search_for(MARK[:2]), zoom][
            made
        ]


def phrases(text):
    words = re.findall(r"\w+", text.casefold())
    return set(zip(words, words[1:], words[2:], strict=False))


def strings(value):
    if isinstance(value, dict | list):
        return [
            text for each in (value.values() if isinstance(value, dict) else value) for text in strings(each)
        ]
    return [str(value)]


def replay(days, *, local):
    """Returns the requests, our turns in them, and their phrases that no shared app has used."""
    with model_server() as server:
        world = Prying(server, local=local)
        world.configure(privacy=replace(world.broker.config.privacy, explicit=MODES))
        config = world.broker.config
        files = sorted(paths.bundled("fixtures/labelled").glob("tuning-day-*.jsonl"))[:days]
        lines = [line for file in files for line in parse_fixture(file.read_bytes(), config.zone)]
        lines.sort(key=lambda line: line.at)
        world.jump(lines[0].at)
        private, shared = set(), set()
        for line in lines:
            is_shared = config.privacy.mode(Reader(config).identify(line)) is Privacy.SHARE
            (shared if is_shared else private).update(phrases(f"{line.summary} {line.body}"))
            world.receive(replace(line, id=None, body=line.body if is_shared else f"{line.body} {MARK}"))
        world.wait(limits.DAY)
    turns = [message for request in server.requests for message in request.body["messages"]]
    ours = [json.loads(turn["content"]) for turn in turns if turn["role"] == "user"]
    sent = set().union(*map(phrases, set(strings(ours))))
    return server.requests, ours, sent & (private - shared)


def test_a_remote_model_gets_no_text_of_an_app_that_is_not_shared():
    requests, turns, leaked = replay(3, local=False)
    for route in ("groups", "memory", "hints", "found"):
        assert any(turn.get(route) for turn in turns), route
    assert not leaked
    assert not any(MARK.encode() in request.raw + bytes(request.headers) for request in requests)


def test_the_same_replay_finds_that_text_at_a_local_model():
    _, turns, leaked = replay(1, local=True)
    assert leaked
    assert MARK in json.dumps(turns)

"""PipeWire's nodes and links, and which of them mean a shared screen or a call."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from omadigest.core.records.base import record

# One by one, since pw-dump sometimes writes an object that is not JSON.
_OBJECT = re.compile(r"^  \{$.*?^  \}", re.MULTILINE | re.DOTALL)
_NAMES = ("application.name", "application.id", "application.process.binary", "node.name")
# They draw their previews of windows from a screencast.
_SHELLS = ("plasmashell", "kwin")
_NOT_CALLS = (
    *("pavucontrol", "pwvucontrol", "volume control", "volumecontrol", "plasma-pa", "kmix", "pulsemixer"),
    *("cava", "glava", "easyeffects", "pulseeffects", "noisetorch", "jamesdsp"),
    *("obs", "audacity", "ardour", "soundrecorder", "krecorder", "kooha", "gpu-screen-recorder", "gsr"),
    *("voxtype", "hyprwhspr", "nerd-dictation", "dsnote", "talon"),
)
# Level meters say so, and filters such as an echo canceller pass the sound on.
_NOT_LISTENING = ("stream.monitor", "resample.peaks", "node.passive", "node.virtual", "node.link-group")


@record
class GraphNode:
    is_running: bool
    props: Mapping[str, Any]

    @property
    def kind(self) -> str:
        return str(self.props.get("media.class", ""))

    @property
    def is_screen(self) -> bool:
        """GNOME and Plasma cast as a stream, and the portals of Hyprland and sway as a source."""
        is_camera = self.props.get("media.role") == "Camera" or self.has("device.api", "device.id")
        return self.kind in ("Stream/Output/Video", "Video/Source") and not is_camera

    def has(self, *keys: str) -> bool:
        return any(self.props.get(key, False) not in (False, "false") for key in keys)

    def is_one_of(self, apps: Iterable[str]) -> bool:
        names = "\n".join(str(self.props.get(key, "")) for key in _NAMES)
        return any(
            re.search(rf"(?<![^\W_]){re.escape(app)}(?![^\W_])", names, re.IGNORECASE) for app in apps if app
        )


class Graph:
    def __init__(self) -> None:
        self._nodes: dict[int, GraphNode] = {}
        self._links: dict[int, tuple[int, int]] = {}

    @property
    def is_empty(self) -> bool:
        return not self._nodes

    def update(self, dump: str) -> None:
        """Takes one of pw-dump's lists. Each object in it is whole, or gone."""
        for text in _OBJECT.findall(dump):
            with suppress(ValueError, KeyError):
                self._take(json.loads(text, strict=False))

    def _take(self, thing: Mapping[str, Any]) -> None:
        key, info = thing["id"], thing.get("info")
        self._nodes.pop(key, None)
        self._links.pop(key, None)
        if info and thing["type"].endswith(":Node"):
            self._nodes[key] = GraphNode(is_running=info["state"] == "running", props=info["props"] or {})
        elif info and thing["type"].endswith(":Link"):
            self._links[key] = info["output-node-id"], info["input-node-id"]

    def _flows(self) -> Iterator[tuple[GraphNode, GraphNode]]:
        for source, sink in self._links.values():
            if source in self._nodes and sink in self._nodes:
                yield self._nodes[source], self._nodes[sink]

    def is_sharing(self) -> bool:
        """Also while it is paused, since it can go on at any moment."""
        return any(source.is_screen and not sink.is_one_of(_SHELLS) for source, sink in self._flows())

    def has_call(self, not_calls: Iterable[str]) -> bool:
        skipped = (*_NOT_CALLS, *not_calls)
        return any(
            source.kind.startswith(("Audio/Source", "Audio/Duplex"))
            and sink.kind == "Stream/Input/Audio"
            and sink.is_running
            and not (sink.has(*_NOT_LISTENING) or sink.is_one_of(skipped))
            for source, sink in self._flows()
        )

"""A real PipeWire in the test's own folders, with a silent microphone and a test picture for a screen."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.bus import running, wait_for

_QUIETLY = {"stderr": subprocess.DEVNULL}
_PICTURE = "videotestsrc is-live=true ! video/x-raw,format=BGRx,width=64,height=64,framerate=5/1"


def _objects(kind):
    dump = subprocess.run(["pw-dump"], capture_output=True, text=True, timeout=30).stdout
    # What is removed meanwhile comes as a list of its own.
    objects = json.loads(dump.replace("\n]\n[\n", ",\n") or "[]")
    return [each["info"] for each in objects if each.get("type", "").endswith(kind) and each["info"]]


def _node(name, key="node.name"):
    return next((each["props"] for each in _objects("Node") if each["props"].get(key) == name), None)


def _wait_for_link(source, key="node.name"):
    wait_for(
        lambda: any(each["output-node-id"] == _node(source, key)["object.id"] for each in _objects("Link"))
    )


@contextmanager
def pipewire_server():
    with ExitStack() as stack:
        stack.enter_context(running("pipewire", **_QUIETLY))
        wait_for(lambda: Path(os.environ["XDG_RUNTIME_DIR"], "pipewire-0").exists() and _objects("Node"))
        stack.enter_context(running("wireplumber", **_QUIETLY))
        for name, kind in (("microphone", "Audio/Source/Virtual"), ("speakers", "Audio/Sink")):
            props = f"factory.name=support.null-audio-sink node.name={name} media.class={kind}"
            command = [
                "pw-cli",
                "create-node",
                "adapter",
                f"{{ {props} object.linger=true audio.position=[MONO] }}",
            ]
            subprocess.run(command, check=True, capture_output=True, timeout=30)
            wait_for(lambda name=name: _node(name))
        yield


@contextmanager
def recording(props="application.name=Firefox", source="microphone"):
    with running("pw-record", "--target", source, "-P", f"{{ {props} }}", os.devnull, **_QUIETLY):
        _wait_for_link(source)
        yield


@contextmanager
def casting(props="media.class=Video/Source", viewer="firefox"):
    """A producer as a portal or a camera makes it, and a program that watches it."""
    sink = f"pipewiresink mode=provide stream-properties=p,node.name=picture,{props}"
    with (
        running("gst-launch-1.0", "-q", *f"{_PICTURE} ! {sink}".split(), **_QUIETLY),
        watching("node.name", "picture", viewer),
    ):
        yield


@contextmanager
def watching(key, name, viewer):
    serial = wait_for(lambda: _node(name, key))["object.serial"]
    own = f"p,node.name={viewer},media.class=Stream/Input/Video,media.type=Video"
    source = f"pipewiresrc target-object={serial} stream-properties={own} ! fakesink"
    with running("gst-launch-1.0", "-q", *source.split(), **_QUIETLY):
        _wait_for_link(name, key)
        yield

"""A Wayland activation token, which lets the app that Go opens take the focus from the panel.

Qt asks for one only when it opens a link itself, so this speaks xdg-activation on Qt's own connection.
"""

from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, addressof, c_char_p, c_int, c_uint32, c_void_p
from typing import Any

from PySide6.QtGui import QGuiApplication, QNativeInterface, QWindow

_GLOBAL = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_char_p, c_uint32)
_GLOBAL_REMOVED = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32)
_DONE = CFUNCTYPE(None, c_void_p, c_void_p, c_char_p)
_NO_TYPES = (c_void_p * 2)()
_GET_REGISTRY, _BIND, _GET_TOKEN = 1, 0, 1
_SET_SERIAL, _SET_SURFACE, _COMMIT, _DESTROY = 0, 2, 3, 4
_LOWEST_ADDRESS = 0x10000
"""A window's id is the address of its surface, unless this Qt only counts its windows."""


class _Message(Structure):
    _fields_ = (("name", c_char_p), ("signature", c_char_p), ("types", c_void_p))


class _Interface(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("version", c_int),
        ("request_count", c_int),
        ("requests", POINTER(_Message)),
        ("event_count", c_int),
        ("events", POINTER(_Message)),
    )


def _interface(name: bytes, requests: dict[str, bytes], events: dict[str, bytes]) -> _Interface:
    def messages(signatures: dict[str, bytes]) -> tuple[int, Any]:
        each = (_Message(key.encode(), value, addressof(_NO_TYPES)) for key, value in signatures.items())
        return len(signatures), (_Message * len(signatures))(*each)

    return _Interface(name, 1, *messages(requests), *messages(events))


_ACTIVATION = _interface(b"xdg_activation_v1", {"destroy": b"", "get_activation_token": b"n"}, {})
_TOKEN = _interface(
    b"xdg_activation_token_v1",
    {"set_serial": b"uo", "set_app_id": b"s", "set_surface": b"o", "commit": b"", "destroy": b""},
    {"done": b"s"},
)


def token_for(window: QWindow | None) -> str:
    """Empty on X11, and where the compositor gives none."""
    application = QGuiApplication.instance()
    if window is None or not QGuiApplication.platformName().startswith("wayland"):
        return ""
    assert isinstance(application, QGuiApplication)
    native = application.nativeInterface()
    if not isinstance(native, QNativeInterface.QWaylandApplication) or not native.lastInputSeat():
        return ""
    link = _Link(native.display())
    try:
        return link.token(native.lastInputSerial(), native.lastInputSeat(), window.winId())
    finally:
        link.close()


class _Link:
    """A queue of its own on the connection, so that Qt sees none of these events."""

    def __init__(self, display: int) -> None:
        self._library = wayland = CDLL("libwayland-client.so.0")
        for maker in ("display_create_queue", "proxy_create_wrapper", "proxy_marshal_constructor_versioned"):
            getattr(wayland, f"wl_{maker}").restype = c_void_p
        self._display = c_void_p(display)
        self._queue = c_void_p(wayland.wl_display_create_queue(self._display))
        self._wrapper = c_void_p(wayland.wl_proxy_create_wrapper(self._display))
        wayland.wl_proxy_set_queue(self._wrapper, self._queue)
        self._made: list[c_void_p] = []
        self._listeners: list[object] = []  # The library holds only their addresses.

    def token(self, serial: int, seat: int, surface: int) -> str:
        offered: dict[bytes, int] = {}
        registry_kind = _Interface.in_dll(self._library, "wl_registry_interface")
        registry = self._make(self._wrapper, _GET_REGISTRY, registry_kind)
        self._hear(
            registry,
            _GLOBAL(lambda _data, _proxy, number, name, _version: offered.update({name: number})),
            _GLOBAL_REMOVED(lambda *_: None),
        )
        if _ACTIVATION.name not in offered:
            return ""
        activation = self._make(registry, _BIND, _ACTIVATION, offered[_ACTIVATION.name], _ACTIVATION.name, 1)
        request, send = self._make(activation, _GET_TOKEN, _TOKEN), self._library.wl_proxy_marshal
        send(request, _SET_SERIAL, c_uint32(serial), c_void_p(seat))
        if surface >= _LOWEST_ADDRESS:
            send(request, _SET_SURFACE, c_void_p(surface))
        send(request, _COMMIT)
        tokens: list[bytes] = []
        self._hear(request, _DONE(lambda _data, _proxy, token: tokens.append(token)))
        send(request, _DESTROY)
        send(activation, 0)
        return b"".join(tokens).decode()

    def _make(self, parent: c_void_p, request: int, kind: _Interface, *arguments: object) -> c_void_p:
        construct = self._library.wl_proxy_marshal_constructor_versioned
        self._made.append(
            c_void_p(construct(parent, request, c_void_p(addressof(kind)), 1, *arguments, None))
        )
        return self._made[-1]

    def _hear(self, proxy: c_void_p, *handlers: Any) -> None:
        """Waits until the compositor has answered all that was sent."""
        table = (c_void_p * len(handlers))(*(c_void_p.from_buffer(each).value for each in handlers))
        self._listeners.append((handlers, table))
        self._library.wl_proxy_add_listener(proxy, table, None)
        self._library.wl_display_roundtrip_queue(self._display, self._queue)

    def close(self) -> None:
        for proxy in reversed(self._made):
            self._library.wl_proxy_destroy(proxy)
        self._library.wl_proxy_wrapper_destroy(self._wrapper)
        self._library.wl_event_queue_destroy(self._queue)

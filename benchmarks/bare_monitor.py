"""The baseline for intake: a dbus-next monitor that only counts. It prints the count when it is stopped."""

import asyncio
import signal

from dbus_next.aio.message_bus import MessageBus
from dbus_next.message import Message


async def count() -> int:
    heard = 0

    def hear(message: Message) -> bool:
        nonlocal heard
        heard += message.member == "Notify"
        return not message.reply_serial

    stopped = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    bus = await MessageBus().connect()
    bus.add_message_handler(hear)
    await bus.call(
        Message(
            destination="org.freedesktop.DBus",
            path="/org/freedesktop/DBus",
            interface="org.freedesktop.DBus.Monitoring",
            member="BecomeMonitor",
            signature="asu",
            body=[["interface='org.freedesktop.Notifications',member='Notify'"], 0],
        )
    )
    print("listening", flush=True)
    await stopped.wait()
    return heard


if __name__ == "__main__":
    print(asyncio.run(count()))

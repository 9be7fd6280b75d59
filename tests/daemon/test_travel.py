import asyncio
import zoneinfo
from datetime import UTC, datetime
from pathlib import Path

from tests.support.in_process import services


def point(link, zone):
    """As `timedatectl set-timezone` does."""
    target = next(path for folder in zoneinfo.TZPATH if (path := Path(folder, zone)).exists())
    link.with_suffix(".new").symlink_to(target)
    link.with_suffix(".new").replace(link)


async def test_the_daemon_follows_the_systems_zone(bus, home, monkeypatch):
    link = home / "localtime"
    point(link, "Asia/Tokyo")
    monkeypatch.setenv("TZ", f":{link}")
    async with services('schedule = ["09:00"]\n') as call:
        assert (await call("Status"))["next_digest"].endswith("T00:00:00Z")
        point(link, "America/Lima")
        async with asyncio.timeout(10):
            while not (await call("Status"))["next_digest"].endswith("T14:00:00Z"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        today = datetime.now(UTC).date()
        pushed = await call("Push", title="Planning", category="meeting", event_at=f"{today}T11:00")
        assert pushed["item"]["event_at"].endswith("T16:00:00Z")

"""What tests of sources share."""

import os
from datetime import UTC, datetime

from omadigest.core.inbox.news import sift
from omadigest.core.records.finding import Told


class Follower:
    """Reads a feed as the daemon does, and returns only its news."""

    def __init__(self, feed):
        self.feed = feed
        self.told = Told()

    async def news(self, now):
        self.reading = await self.feed.read(now)
        reports, self.told = sift(self.told, self.reading.findings, whole=self.reading.whole)
        return reports

    async def titles(self, now):
        return [report.title for report in await self.news(now)]


def install_program(home, monkeypatch, name, script):
    """A shell script that is found before any real program of that name."""
    program = home / "bin" / name
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    return program


def event(uid, title, start, *lines):
    stamp = datetime.fromtimestamp(start, UTC).strftime("%Y%m%dT%H%M%SZ")
    fields = [f"UID:{uid}", f"SUMMARY:{title}", f"DTSTART:{stamp}", "DURATION:PT30M", *lines]
    return "\r\n".join(["BEGIN:VEVENT", *fields, "END:VEVENT"])


def calendar(*events):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *events, "END:VCALENDAR", ""]).encode()

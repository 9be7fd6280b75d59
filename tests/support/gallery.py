"""Pictures of the panel on the demo day. `scripts/screenshots` runs this."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from omadigest.app import sample_day
from tests.support.panel import PAGES, open_panel, prepare_qt

IMAGES = Path(__file__).parents[2] / "docs/images"
AWKWARD = (
    (
        "ビルド監視",
        "本番環境へのデプロイに失敗しました。至急ログを確認してください" * 2,
        "担当者：山田。原因は調査中です。",
    ),
    ("构建", "支付服务的构建失败了，请在今天下班之前检查", "流水线在第三步超时。" * 12),
    (
        "مراقبة",
        "فشل نشر الإصدار 2.4 على خادم الإنتاج، يرجى المراجعة في أقرب وقت",
        "تم إيقاف الخدمة مؤقتًا (PAY-311).",
    ),
    ("גיבוי", "הגיבוי הלילי נכשל", "אין מספיק מקום בדיסק"),
    ("A build server with a remarkably long name " * 2, "W" * 300, f"https://{'sub.' * 20}example.com/run/1"),
    ("<b>ci</b>", '<img src="x.png"> is <b>not</b> markup', "a < b && c > d"),
)


def best_cited(panel):
    """The digest entry that the most apps had a part in, and its digest."""
    digests = panel.call("Digests")["digests"]
    entries = [entry for digest in digests for section in digest["sections"] for entry in section["entries"]]
    return max(entries, key=lambda entry: (entry["state"] == "open", len(entry["apps"]), entry["needs_you"]))


def unfold(panel, entry):
    panel.open("now")
    panel.open("digest", target=entry["digest"])
    panel.click(entry["headline"])


def for_the_manual(panel, _folder):
    panel.screenshot(IMAGES / "now.png")
    panel.panel.appearance.prefer("scheme", "dark")
    panel.open("timeline")
    panel.screenshot(IMAGES / "timeline.png")
    panel.panel.appearance.prefer("scheme", "light")
    unfold(panel, best_cited(panel))
    panel.screenshot(IMAGES / "digest.png")


def everything(panel, folder):
    def shoot(name):
        for scheme in ("light", "dark"):
            panel.panel.appearance.prefer("scheme", scheme)
            panel.screenshot(folder / f"{name}-{scheme}.png")

    def shoot_pages(state, pages):
        for page in pages:
            panel.open("now")
            panel.open(page)
            shoot(f"{state}-{page}")

    shoot_pages("full", PAGES)
    unfold(panel, best_cited(panel))
    shoot("full-entry")
    panel.click("Why this?")
    shoot("full-why")
    panel.call("Forget", all=True)
    shoot("error")
    shoot_pages("empty", ("now", "timeline", "privacy", "data"))
    for app, title, body in AWKWARD:
        panel.call("Push", app=app, title=title, body=body, category="failure")
    digest = panel.call("Digest")
    shoot_pages("awkward", ("now", "timeline", "privacy"))
    for number, entry in enumerate(digest["sections"][0]["entries"]):
        panel.open("entry", target=entry["id"])
        shoot(f"awkward-entry-{number}")


def main(arguments):
    if arguments and (arguments[0] != "--all" or len(arguments) != 2):
        sys.exit("Usage: scripts/screenshots [--all DIR]")
    take, folder = (everything, Path(arguments[1])) if arguments else (for_the_manual, IMAGES)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="omadigest-") as scratch:
        # The offscreen platform's own screen is too small for the window at twice the scale.
        screens = Path(scratch, "screens.json")
        screens.write_text('{"screens": [{"name": "large", "width": 3840, "height": 2160}]}')
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
        os.environ.setdefault("QT_SCALE_FACTOR", "1" if arguments else "2")
        prepare_qt()
        application = QApplication([])
    application.setFont(QFont("Inter", 10))
    QLocale.setDefault(QLocale("en_GB"))
    with sample_day.afternoon() as open_client, open_panel(open_client) as panel:
        panel.panel.appearance.prefer("scheme", "light")
        take(panel, folder)


if __name__ == "__main__":
    main(sys.argv[1:])

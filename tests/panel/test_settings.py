from tests.support.daemon import state_bytes
from tests.support.panel import until


def test_tightening_an_app_says_what_goes_and_then_erases_it(send, panel):
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    panel.open("privacy")
    panel.choose("Privacy of Slack", "Count")
    panel.wait_for_text("This erases")
    panel.press("Return")
    panel.wait_until_gone("This erases")
    assert "invoice" in panel.call("Items")["items"][0]["body"]

    panel.choose("Privacy of Slack", "Count")
    panel.click("Erase and change")
    panel.wait_for_text("Slack is set to Count")
    assert b"invoice" not in state_bytes()

    panel.fill("Find or add an app", "Firefox")
    panel.choose("Privacy of Firefox", "Share")
    panel.wait_for_text("one mode covers them all")


def test_behavior_is_saved_and_a_bad_time_is_refused(panel):
    def saved():
        return panel.call("Settings")["settings"]

    panel.open("behavior")
    for time in ("17:30", "8:15", "teatime"):
        panel.fill("Add a time", time)
        panel.press("Return")
    panel.wait_for_text("is not a time of day")
    assert saved()["schedule"] == ["08:15", "17:30"]
    panel.click("Remove 17:30")
    until(lambda: saved()["schedule"] == ["08:15"])

    panel.click("Dismiss")
    panel.click("Quiet and alerts")
    panel.click("Calls")
    until(lambda: "calls" not in saved()["quiet"]["pass_through"])
    panel.click("Clear distractions")
    panel.click("Clear now")
    panel.wait_for_text("0 popups cleared")


def test_the_chosen_colours_outrank_the_desktops(panel):
    theme = panel.singleton("Theme")
    panel.panel.appearance.prefer("scheme", "dark")
    panel.open("settings")
    panel.click("Light")
    until(lambda: not theme.property("dark"))
    assert panel.call("Settings")["settings"]["color_scheme"] == "light"
    panel.click("System")
    until(lambda: theme.property("dark"))


def test_a_watch_is_hidden_restored_and_cancelled(demo):
    headline = demo.call("Watches")["watches"][0]["subject"]
    demo.click("Hide notice", about=headline)
    until(lambda: not demo.controls("Hide notice", about=headline))
    demo.open("behavior")
    demo.click("Restore notice", about=headline)
    until(lambda: not demo.call("Watches")["watches"][0]["hidden"])
    demo.click("Cancel watch", about=headline)
    until(lambda: headline not in [watch["subject"] for watch in demo.call("Watches")["watches"]])


def test_data_is_deleted_only_after_asking(demo):
    def apps():
        return {item["app"] for item in demo.call("Items")["items"]}

    demo.open("data")
    demo.choose("App to forget", "Slack")
    assert "slack" in apps()
    demo.click("Delete")
    until(lambda: "slack" not in apps())
    assert apps()
    demo.choose("Delete everything", "Delete")
    demo.wait_for_text("0 of 10")

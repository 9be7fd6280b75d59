"""The lists of people and corrections."""

from tests.support.panel import until


def test_a_person_is_marked_found_added_and_forgotten(send, panel):
    def tiers():
        return {person["name"]: person["tier"] for person in panel.call("People")["people"]}

    panel.open("behavior")
    panel.click("People")
    panel.wait_for_text("Nobody has written yet")
    send("Slack", "[acme] from Mira", "can you send me the invoice?")
    panel.wait_for_text("Slack · 1 message")
    panel.choose("How to treat Mira", "Muted")
    panel.click("VIPs")
    panel.wait_for_text("No VIPs here")
    panel.fill("Find or add a person", "Ilse")
    panel.wait_until_gone("Mira")
    panel.choose("How to treat Ilse", "VIP")
    panel.wait_for_text("Has not written yet")
    assert tiers() == {"Mira": "muted", "Ilse": "vip"}
    panel.choose("Forget Ilse", "Forget")
    until(lambda: tiers() == {"Mira": "muted"})


def test_corrections_show_what_they_affect_and_are_deleted(send, panel):
    send("Slack", "[acme] in #ops", "Piet: the nightly export to the warehouse is late")
    send("Slack", "[acme] in #ops", "Piet: the nightly export to the warehouse is late again")
    send("Slack", "[acme] from Mira", "lunch was good")
    ids = {item["body"].split()[-1]: item["id"] for item in panel.call("Items")["items"]}
    panel.call("Correct", id=ids["late"], verdict="needs-me")
    panel.call("Correct", id=ids["good"], verdict="not-for-me")
    panel.open("behavior")
    panel.click("Corrections")
    panel.wait_for_text("Also affects 1 other notification")
    panel.wait_for_text("late again”")
    panel.click("Delete correction", about="lunch")
    panel.wait_until_gone("lunch was good")
    panel.click("Clear all")
    assert len(panel.call("Corrections")["corrections"]) == 1
    panel.click("Delete")
    panel.wait_for_text("No corrections")

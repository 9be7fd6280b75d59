from tests.support.panel import until


def test_older_events_load_on_scroll_and_a_change_keeps_the_place(demo):
    cursor = demo.call("Timeline")["cursor"]
    oldest = demo.call("Timeline", cursor=cursor)["events"][-1]
    demo.click("Timeline")
    assert not demo.shows(oldest["summary"])
    demo.wait_for_text(oldest["summary"])

    (view,) = demo.views()
    place = view.property("contentY")
    demo.call("Seen")
    demo.settle()
    assert view.property("contentY") == place > 0

    demo.call("Forget", all=True)
    demo.wait_for_text("Nothing remembered yet")
    assert not demo.shows(oldest["summary"])


def test_search_leads_to_a_thread_and_memory_opens_into_halves(demo):
    demo.click("Timeline")
    demo.fill("Search the timeline", "zeppelin")
    demo.wait_for_text("No matches")
    demo.fill("Search the timeline", "PAY-311")
    found = demo.call("Search", text="PAY-311")["results"][0]
    demo.click(found["subject"], about=found["summary"])
    for event in demo.call("Timeline", thread=found["thread"])["events"]:
        demo.wait_for_text(event["summary"])

    demo.click("Back")
    demo.click("Clear search")
    demo.click("Memory")
    span = max(demo.call("Memory")["spans"], key=lambda span: span["episodes"])
    demo.click(None, about=span["summary"])
    for half in demo.call("Memory", zoom=span["id"])["spans"]:
        until(lambda half=half: half["summary"] in demo.texts())

def test_now_and_the_digest_ask_whether_to_keep_text_and_one_click_answers(send, panel):
    send("Firefox", "Ana", "can you bring the plumtree?")
    send("Electron", "Bo", "hello")
    panel.wait_for_text("Keep text from Firefox?")
    panel.wait_for_text("web messengers such as WhatsApp")
    panel.open("digest")
    panel.wait_for_text("The rest")
    panel.click("Keep text", about="Firefox")
    panel.click("Only count", about="Electron")
    panel.wait_until_gone("Keep text from")

    send("Firefox", "Ana", "can you bring the ladder?")
    send("Electron", "Bo", "hello again")
    assert [item["body"] for item in panel.call("Items")["items"] if item["body"]] == [
        "can you bring the ladder?"
    ]
    assert panel.call("Status")["questions"] == []

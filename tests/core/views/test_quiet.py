from omadigest.core.settings.quiet import QuietSettings
from omadigest.core.views.quiet import first_use


def test_the_first_note_names_what_gets_through_and_nothing_that_is_switched_off():
    assert all(word in first_use(QuietSettings()) for word in ("calls", "alarms", "battery", "people whose"))
    fewer = first_use(QuietSettings(pass_through=("codes",), pass_alarms=False))
    assert ("codes" in fewer, "calls" in fewer, "alarms" in fewer) == (True, False, False)

import pytest

from omadigest.core.groups.quotes import quote
from tests.support.reading import popup, read


@pytest.mark.parametrize(
    ("body", "headline"),
    [
        ("Action Required: Leave request from Workday", "Workday: Leave request"),
        ("[EXTERNAL] Venue from Ana Ruiz\nHi Sam, the hall is taken", "Ana Ruiz: Venue — the hall is taken"),
        ("[JIRA] (SUP-412) Write the notes from Jira", "SUP-412 Write the notes"),
        ("Complete with DocuSign: NDA from DocuSign", "Complete with DocuSign: NDA"),
    ],
)
def test_a_headline_leaves_out_stamps_and_greetings(body, headline):
    assert quote(read(popup("Thunderbird", "work received 1 new message", body)))[0] == headline

import re
import tomllib
from collections import Counter

import pytest

from omadigest.adapters.config import packaged
from omadigest.adapters.paths import DATA
from omadigest.api.errors import BadInputError
from omadigest.core.intake.names import slug
from omadigest.core.records.vocabulary import Privacy
from tests.support.reading import popup, read, reader, site


def with_user_file(text):
    return packaged.profiles_with(tomllib.loads(text))


@pytest.mark.parametrize(
    ("name", "app"),
    [
        (" SLACK ", "slack"),
        ("Google Calendar", "google-calendar"),
        ("org.signal.Signal", "signal"),
        ("https://web.whatsapp.com/", "whatsapp"),
        ("App.Example.com", "app.example.com"),
        ("OBS Studio", "obs-studio"),
        ("org.gnome.Solanum", "solanum"),
        ("site:wiki", "site:wiki"),
    ],
)
def test_any_name_gives_the_id(name, app):
    profiles = packaged.profiles()
    assert profiles.app_id(name) == profiles.app_id(app) == profiles.origin(app).app == app


def test_no_two_packaged_apps_claim_one_name():
    claims = Counter(
        name
        for app in packaged.profiles()
        for name in {*map(slug, (app.id, app.label, *app.aliases, *app.desktop_entries)), *app.sites}
    )
    assert [name for name, count in claims.items() if count > 1] == []


def test_the_example_in_the_manual():
    manual = (DATA.parent.parent / "docs" / "apps.md").read_text()
    using = reader(with_user_file(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]))
    item = read(site("chat.example.com", "Mira @ ops", "hello"), using)
    assert (item.app, item.author, item.place, item.message) == ("acme-chat", "Mira", "ops", "hello")
    assert read(site("git.example.com"), using).app == "gitlab"
    assert read(site("gitlab.com"), using).app == "gitlab"


def test_adding_to_a_private_app_keeps_it_private():
    profiles = with_user_file('[apps.Signal]\nkind = "Chat"\naliases = "Sig"')
    assert reader(profiles).identify(popup("sig")).default is Privacy.COUNT


def test_a_private_kind_brings_its_privacy():
    assert with_user_file('[apps.chirp]\nkind = "messenger"').defaults["chirp"] is Privacy.COUNT


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[app.x]\nkind = "chat"', 'app is not a known key; did you mean "apps"'),
        ('[apps.x]\nprivcy = "count"', 'apps.x.privcy is not a known key; did you mean "privacy"'),
        ('[apps.x]\nprivacy = "secret"', "apps.x.privacy must be one of ignore, count, local, share"),
        ("apps = 3", "apps must be a table"),
        ("[apps.x]\naliases = [1]", "apps.x.aliases must be text"),
        ('[apps.x]\nsites = ["two words"]', "apps.x.sites must list hosts"),
        ('[apps.x.layouts]\ntitle = "{author}"', "each headed [[apps.x.layouts]]"),
        ('[[apps.x.layouts]]\ntitle = "{autor}"', "{autor} is not a field"),
        ('[[apps.x.layouts]]\ntitle = "{author}{place}"', "needs some text between"),
        ('[[apps.x.layouts]]\ntitle = "{author"', "a brace"),
        ('[[apps.x.layouts]]\nnoise = "yes"', "true or false"),
        ("[[apps.x.layouts]]\ncut_at = true", "a number"),
        ("[kinds.chatt]", 'did you mean "chat"'),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(BadInputError, match=re.escape(complaint)):
        with_user_file(text)


@pytest.mark.timeout(60)
def test_no_layout_backtracks():
    profiles = with_user_file(f'[[apps.x.layouts]]\nbody = "{"{rest}a" * 200}b{{message}}"')
    assert read(popup("x", "Title", "a" * 8_000), reader(profiles)).heading == "Title"

"""Every secret here is invented."""

import json
import re
import unicodedata
from dataclasses import astuple
from pathlib import Path

import pytest

from omadigest.adapters.config import packaged
from omadigest.core import limits
from omadigest.core.intake.secrets import masking
from omadigest.core.intake.secrets.scan import Scan
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Cue
from tests.support.reading import kdeconnect, popup, read, site

HERE = Path(__file__).parent

# What must not survive is between « and ».
SECRETS = [
    "Here's the code you asked for\n\n«839201»\n\nIt lasts ten minutes",
    "Your Acme launch code\nContinue signing up by entering the code below: «48201937»",
    "Finish setting up\nJust pop «482913» into the app and you're in",
    "Hi Sam, «5821» will get you into your account",
    "Your temporary login code is «tiger-lamp-oak-river»",
    "Your sign-in code is «XKCDQ»",
    "Your sign-in code is «qwxzpt»",
    "Slack confirmation code: «ABC-123»",
    "Your code is «2024»",
    "Your code: «123 456 789»",
    "Your code is «1234 5678 9012»",
    "Backup codes: 1111-2222, 3333-4444, «5555-6666»",
    "Code: «482913»/valid 5 min",
    "Your code is #«482913»",
    "OTP-«482913» for login",
    "FB-«48291» is your Facebook confirmation code",
    "Your code is «482913».Do not share",
    "Your OTP is«482913»",
    "code:«482913»,valid for 10 mins",
    "Your code «482913» 10 minutes left",
    "Verification code «482913» 2026-03-10",
    "Your code is «4 8 2 9 1 3»",
    "@acme.com #«482913»\nYour code is 482913",
    "Your Apple ID Code is: «482913». Don't share it",
    "Your Acme ID code «482913»",
    "Your order code is «4821», show it to the driver",
    "To confirm your order, enter «482913»",
    "To verify your phone: «482913»",
    "Log in with code «482913»",
    "Sign in with code «4829»",
    "Ihr Code für die Anmeldung: «A7K-9PQ»",
    "Ihre smsTAN lautet «482913»",
    "Voici votre code de vérification: «482 913»",
    "Seu código de verificação é «482913»",
    "Seu token é «482913»",
    "Su número secreto: «4821»",
    "セキュリティコード: «482913»",
    "«482913» があなたの確認コードです",
    "パスコードは«4829»です",
    "您的校验码是 «4829»，有效期5分钟",
    "取件码 «8-3-2041»",
    "Your PIN has been set to «4829»",
    "Steam Guard code\n«F7K2P»",
    "Your device code is «WDJB-MJHT»",
    "Open https://microsoft.com/devicelogin and enter the code «HXQ7PLM2A» to authenticate",
    "Click to get back into your account https://acme.example/r/«9fK2mQ81xZ»",
    "Forgot it? No worries: https://acme.example/p?t=«9fK2mQ81xZ77»",
    "Your link: acme.example/login/«9fK2mQ81xZ»",
    "Reset here https://acme.example/reset/«482913»",
    "Open app myapp://auth?token=«abc123xyz»",
    "Zoom https://zoom.us/j/123456789?pwd=aB3dE9fG Passcode: «7hG2kL»",
    "the door code's «4821»",
    "lockbox combination is «4821»",
    "wifi password is «sunflower»",
    "wifi password is «sunflower» btw",
    "the password's «hunter2»",
    "password is «changeme»",
    "password: «butterfly»",
    "password is correct «horse battery staple»",
    "pw is Blue «Moon 42»",
    "pass: «s3cret»",
    "login admin / «Hunter2!»",
    "creds are admin:«letmein99»",
    "user bob pass «tulip77»",
    "I changed the password to «tulip_garden»",
    "«Hunter2»! is the password",
    'use "«open sesame»" as the password',
    "password for db.example.com is «@dm1n!23»",
    "the password is «$ecret.99»",
    "password, as promised: «Maple.Syrup»",
    "Here's the password. «Tulip-Garden-Rain»",
    "DB_PASSWORD=«abcdef»",
    "SECRET_KEY_BASE=«abcdefabcdef»",
    '{"client_secret": "«abcdefghij»"}',
    "api key: «abcdefghijklmnopqrstuvwx»",
    "the api key is «4f9a0c1d2e3b4a5f6c7d8e9f»",
    "token «550e8400-e29b»-41d4-a716-446655440000",
    "aws secret «wJalrXUtnFEMI»/K7MDENG/bPxRfiCYEXAMPLEKEY",
    "https://hooks.slack.com/services/T000/B000/«XXXXyyyy1234ZZZZ»",
    "WLAN-Passwort: «Sonnenblume»",
    "le mot de passe c'est «Soleil»",
    "la clave del wifi es «girasol»",
    "senha nova: «abacaxi»",
    "パスワードは«sakura»です",
    "密码：«abcdef»",
    "密码 «88886666»",
    "初始密码为«Abc12345»，请尽快修改",
    "my seed phrase: apple river stone cloud «mint tiger»",
    "license key «ABCDE-12345»-FGHIJ-67890",
    "can you read me the code? mine says «482913»",
    "2fa is «482913»",
    "Never tell anyone these digits, not even us: «661204»",
    "Hi Sam,\n\n«904 117»\n\nThat's what you need to finish creating your profile.",
    "Your one time PIN «5521» is valid for 3 mins",
    "Dear customer, «77120» is the OTP for txn of INR 2,499.00 at SHOP",
    "Security key: «9921-4410»",
    "Your magic number is «551902»",
    "Two-step verification\nYour number: «551902»",
    "Login attempt\nIf this was you, type «8830» on the other device",
    "Almost there! Your activation key is «X7Q2-PL99-ZZ1A»",
    "We've reset it for you. New password:\n«korma-Lamp-31»",
    "Your temporary password is below\n\n«plumtree»",
    "Dein Code: «12 34 56»",
    "Ihr Freischaltcode für das Portal lautet: «7H4K9»",
    "Mit «448201» meldest du dich an",
    "Code de sécurité «448201» valable 5 min",
    "Votre mot de passe provisoire est «Xk29!pq»",
    "Introduce «448201» para continuar",
    "Tu PIN de retiro es «4482»",
    "Sua senha temporária é «44820193»",
    "Código: «448201». Não compartilhe",
    "確認コード «448201» を入力してください",
    "仮パスワード：«aB3dE9fG»",
    "【銀行】ワンタイムパスワードは「«448201»」です",
    "«448201»为您的登录验证码，请于5分钟内填写",
    "您正在修改密码，验证码：«448201»",
    "Your code is «000000»",
    "Your verification code is «1999»",
    "Your code – «448201»",
    "Your code is **«448201»**",
    "Your code is [«448201»]",
    "Your code is «448»·201",
    "code=«448201»",
    "Use verification code «448201» for Microsoft authentication.",
    "Your Uber code is «4482». Reply STOP ALL to +1 415-237-0403",
    "Your code is «12ab»",
    "Your code is «4821abc»",
    "Your login code: «a3f9-k2m1»",
    "Your sign-in code is «ABCD EFGH»",
    "Your sign-in code is «WXYZ»",
    "One tap and you're in: https://ferry.example/go/«Zk81LmQp0aXw»",
    "Set up your account https://ferry.example/welcome/«7f3a9c1e5b2d4f60a8c7»",
    "Your private link https://ferry.example/s?k=«7f3a9c1e5b2d4f60»",
    "https://ferry.example/cb#access_token=«abc.def-123»&state=1",
    "otpauth://totp/Acme:sam?secret=«JBSWY3DPEHPK3PXP»",
    "root pw on the new box: «Zebra9»",
    "sudo password = «letmein»",
    "p/w is «Zebra99»",
    "the zip's password is just «swordfish»",
    "unlock the pdf with «Zebra!2026»",
    "try admin / «admin123»",
    "use this key: «7f3a9c1e5b2d4f60a8c7e1d3»",
    "x-api-key: «7f3a9c1e5b2d»",
    "STRIPE_KEY=«rk_fake_123456»",
    "here's the PAT: «abcd1234efgh5678ijkl»",
    "gate code «0451», ring twice",
    "the keypad is «7306»#",
    "my pin is «1984»",
    "Zugangsdaten: sam / «Geheim123»",
    "das Passwort ist «geheim123», bitte ändern",
    "APIキーは «abcd1234efgh5678» です",
    "令牌：«abcd1234efgh5678»",
    "the password is «2026-summer»",
    "Is this you?\nPunch in «55021» to carry on",
    "Your single-use key: «55021977»",
    "Device approval\nMatch this phrase then enter «QP7-K2M»",
    "Here is your pass code «5502»",
    "Your sign-in PIN\n«5502»",
    "Welcome aboard\nUser: sam\nPass: «heron»",
    "Initial credentials: sam / «Heron-Lake»",
    "Your new API token\n«f9a0c1d2e3b4a5f6c7d8»",
    "Pick a new one here: https://acme.example/pw/«55aa01ff93bc7e21»",
    "Passwordless login https://acme.example/x/«AbCdEfGhIj»",
    "Hier geht es direkt in dein Konto: https://acme.example/k/«9fK2mQ81xZ»",
    "Clique para redefinir: https://acme.example/r?h=«9fK2mQ81xZ»",
    "ssh in as deploy, password's still «hunter22»",
    "the secret for the webhook is «whk_9a0c1d2e3b4a»",
    "vault unseal key: «Zm9vYmFyYmF6cXV4»MTIzNA==",
    "wifi: Guest5G, pw «bluebell»",
    "password -> «bluebell»",
    "the shared login is team@example.com with password «bluebell»",
    "Kennwort wie besprochen: «Maiglöckchen»",
    "contraseña: mi «perro 22»",
    "wifi密码是 «bluebell»",
    "パスは «bluebell88» です",
    "REDIS_URL=redis://:«s3cretpw»@cache:6379",
    "the safe opens with «31-07-55»",
]
HARMLESS = [
    "the password guide is at https://example.com/help",
    "check your password soon at http://example.com/help",
    "your manuscript 26-0142 is late",
    "there is a problem with password managers",
    "you can use 8080 for now",
    "password is in 1Password",
    "I use 1Password for that",
    "the pw reset mail goes to sam@example.com",
    "login works in Chrome120 but not v2.3.1",
    "password rules are annoying",
    "passwords are hashed with bcrypt",
    "the key thing is PAY-311 lands today",
    "keys: k8s-prod-eu1",
    "all tests pass on ubuntu22 now",
    "tests pass: 1482/1482",
    "the code in acme/web#4821 is fine",
    "code is on branch fix-4821",
    "can you approve PO 4500188213",
    "please approve expense 482913",
    "security review at 1400 in room 4021",
    "vscode 1.96 broke my 4K60 monitor, code signing next",
    "the turkey is 2500g",
    "monkey: Curious99",
    "wifi is down on floor2 since 0930",
    "hotkey is Ctrl+Shift+F12",
    "Ihre Bestellnummer lautet 739204, bitte bestätigen",
    "Tracking code 1Z999AA10123456784",
    "Votre code postal 69003 est confirmé",
    "Error code: 0x80070005 during sign in",
    "Your account statement for 2025 is ready, balance 14820.11",
    "Confirm your seat on flight LH2471",
    "Use code SAVE20 at checkout",
    "エラーコード 50012 が発生しました",
    "订单号 882043 已确认",
    "WebApp#4821 and MyRepo!34 are merged",
    "upgrade React@18 when you can",
    "see admin/users2 for that",
    "can you check why we only got 482913 rows",
    "did you see the order we lost yesterday, 482913",
    "the login page throws 5003 on build 20418",
    "code review for PAY-3187 is up",
    "the code is in PAY-3187",
    "pushed the code for login, see commit 9f3c2a1",
    "the code is DONE",
    "new code is 1200 lines",
    "can you confirm the 250000 budget",
    "password reset is broken",
    "the password field is misaligned on iOS17",
    "Password reset: please follow the guide",
    "password policy is stricter",
    "the password is expired",
    "password manager rollout is tomorrow",
    "key takeaway: latency",
    "the key is patience",
    "login fails on iPhone15Pro",
    "token refresh bug fixed in 9f3c2a1d7b6e4c5a8d0f1e2b3c4d5e6f7a8b9c0d",
    "login spec https://docs.google.com/document/d/1aB3dE9fGhIjKlMnOpQrStUvWxYz012345/edit",
    "login flow https://www.figma.com/file/aB3dE9fGhIjK/Login",
    "2FA rollout reaches 12000 accounts in 2026",
    "OTP service returned error 5003",
    "Verification failed for job 8841207",
    "security patch KB5034441 is out",
    "pin the dependency to 2.4.1 please",
    "process exited with code 1603",
    "failed with code 0x80070005",
    "Code 5003: connection refused",
    "sign in is down, incident 482913",
    "sk-learn-pipeline is slow",
    "Basic authentication is deprecated",
    "TestWriterFlushesOnClose2Times3 failed",
    "docker run -u 1000:1000 img",
    "Order confirmed\nYour order 739204 ships on 12 March 2026",
    "Confirmation of your order no. 739204",
    "Booking confirmed\nReference 7KQ2LM",
    "Bestellbestätigung\nIhre Bestellung 739204",
    "Confirmation #739204",
    "New sign-in from Berlin 10115 on 10 March 2026",
    "Your password was changed on 2026-03-10",
    "Your password expires in 14 days",
    "Your password will expire\nChange it before Friday",
    "Reset your password\nThanks",
    "Security advisory CVE-2026-91544 and GHSA-7rjr-3q55-vv33, verify your deps",
    "[acme/auth] Fix OTP resend (PR #4821)",
    "Run failed: Verify login - main (9c41e7a)",
    "Build 20418 is ready, took 12000 ms",
    "Wrote 48213 bytes",
]


def mask(title, body):
    return masking.mask(title, body, packaged.secrets())


@pytest.mark.parametrize("marked", SECRETS)
def test_a_secret_is_masked(marked):
    secret = re.search("«(.*)»", marked)[1]
    assert secret not in mask("Acme", re.sub("[«»]", "", marked))[1]


@pytest.mark.parametrize("line", (HERE / "secrets_and_look_alikes.txt").read_text("utf-8").splitlines())
def test_in_any_language_a_secret_goes_and_other_numbers_stay(line):
    """What must stay is between ⟨ and ⟩. No group of a secret may."""
    line = line.replace("\\n", "\n")
    text = re.sub("[«»⟨⟩]", "", line)
    masked = mask("Acme", text)[1]
    groups = [
        group for secret in re.findall("«(.*?)»", line) for group in (secret, *re.split("[ -]", secret))
    ]
    assert [group for group in groups if text.count(group) == 1 and group in masked] == []
    assert [kept for kept in re.findall("⟨(.*?)⟩", line) if kept not in masked] == []


@pytest.mark.parametrize("line", (HERE / "login_texts.txt").read_text("utf-8").splitlines())
def test_a_login_code_goes_by_whichever_route_it_comes(line):
    line = line.replace("\\n", "\n")
    text = re.sub("[«»⟨⟩]", "", line)
    routes = [
        popup("Zorblax", "Notice", text),
        popup("Zorblax", text, "Tap to open"),
        popup("Slack", "Ana", text),
        kdeconnect("Messages", f"Acme: {text}"),
    ]
    for item in map(read, routes):
        stored = f"{item.title}\n{item.body}"
        assert [code for code in re.findall("«(.*?)»", line) if code in stored] == []
        assert [kept for kept in re.findall("⟨(.*?)⟩", line) if kept not in stored] == []


def test_the_quick_look_for_names_misses_none():
    words = packaged.secrets()
    samples = (HERE / "secrets_and_look_alikes.txt").read_text("utf-8")
    listed = [str(language).replace("~", "x") for language in packaged.document("secrets")["words"].values()]
    lower = Scan("\n".join([samples, *SECRETS, *listed]), words).lower
    names = {name[0] for pattern in (words.code, words.password_or_key) for name in pattern.finditer(lower)}
    alone = [name for name in names if words.code.search(name) or words.password_or_key.search(name)]
    assert len(alone) > 200
    assert [name for name in alone if not words.may_name_a_secret(name)] == []
    assert not words.may_name_a_secret("an important spinning monkey")


@pytest.mark.parametrize("secret", ["the password is plumtree", "your code is XKCDQ", "Türcode 4821"])
def test_a_secret_at_the_end_of_long_prose_is_masked(secret):
    prose = "We walked along the river. " * (limits.BODY_LENGTH // 28)
    assert mask("Acme", prose + secret)[1] == f"{prose}{secret.rpartition(' ')[0]} ••••"


def test_every_list_of_words_is_used_and_every_pattern_compiles():
    document, used = packaged.document("secrets"), set()

    class Watched(Wording):
        def source(self, name):
            used.add(name)
            return super().source(name)

    for name in vars(Wording):
        getattr(Watched(document), name)
    assert used == set(document["shapes"]).union(*document["words"].values())


def test_an_accent_may_come_as_a_character_of_its_own():
    assert "4821" not in mask("Acme", unicodedata.normalize("NFD", "Mã xác thực 4821"))[1]


@pytest.mark.parametrize(
    "text",
    [
        "can you check 482139?",
        "can you confirm 482139?",
        "could you look at 482139 when you have a minute",
        "the biggest one is 482139",
        "please verify 482139 before lunch",
        "482139 looks wrong to me",
        "@sam.lee #4821",
        "Kannst du dir 482139 ansehen",
    ],
)
def test_in_work_chat_a_number_with_no_wording_of_a_code_stays(text):
    assert read(popup("Slack", "Ana", text)).message == text


def test_no_labelled_secret_reaches_any_field():
    lines = (HERE.parents[2] / "fixtures/labelled/tuning-secrets.jsonl").read_bytes().splitlines()
    leaks = []
    for case in map(json.loads, lines):
        item = read(Notification(**{key: case[key] for key in ("app_name", "summary", "body", "hints")}))
        kept = str([value for value in astuple(item) if isinstance(value, str | tuple)])
        if Cue.SECRET not in item.cues or case["expect"]["secret_text"] in kept:
            leaks.append(case["id"])
    assert lines
    assert leaks == []


def test_a_code_is_masked_behind_any_number_of_other_candidates():
    filler = "order 1234, " * limits.CODE_CANDIDATES
    assert "482913" not in mask("Acme", f"{filler}your code is 482913")[1]


@pytest.mark.parametrize("text", HARMLESS + (HERE / "look_alikes.txt").read_text("utf-8").splitlines())
def test_other_numbers_and_words_stay(text):
    assert mask("Acme", text) == ("Acme", text)


@pytest.mark.parametrize(
    ("shown", "masked"),
    [
        (("Your verification code", "839201"), ("Your verification code", "••••")),
        (("839201", "is your sign-in code"), ("••••", "is your sign-in code")),
        (("Wi-Fi password", "sunflower"), ("Wi-Fi password", "••••")),
        (
            ("Bank", "OTP for 1499.00 on card ending 0042 is 640172"),
            ("Bank", "OTP for 1499.00 on card ending 0042 is ••••"),
        ),
        (("銀行", "認証コードは７３９１０４です"), ("銀行", "認証コードは••••です")),
        (("[acme] in #login-codes", "we have 48213 left"), ("[acme] in #login-codes", "we have 48213 left")),
    ],
)
def test_title_and_body_are_read_together(shown, masked):
    assert mask(*shown) == masked


@pytest.mark.parametrize(
    ("body", "masked"),
    [
        ("482913", "••••"),
        ("9034 opens the locker", "•••• opens the locker"),
        ("your train leaves at 1742", "your train leaves at 1742"),
        ("Bank: 4829 to approve the transfer", "Bank: •••• to approve the transfer"),
        ("Your parcel 48291377 is on its way", "Your parcel 48291377 is on its way"),
        ("call me on 555 0143", "call me on 555 0143"),
    ],
)
def test_a_text_message_needs_less_wording_and_keeps_its_sender(body, masked):
    item = read(kdeconnect("Messages", f"60001: {body}"))
    assert (item.author, item.message) == ("60001", masked)


def test_a_sign_in_link_behind_a_label_is_neither_link_nor_entity():
    item = read(site("mail.google.com", "Acme", '<a href="https://acme.example/m/9fK2mQ81xZ">Sign in</a>'))
    assert (item.body, item.link, item.entities) == ("Sign in (https://acme.example/••••)", "", ())
    assert Cue.SECRET in item.cues

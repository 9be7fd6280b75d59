"""Links that let whoever has them in."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan, Span, words

# Any scheme, and none: a text message often leaves it out.
_LINK = re.compile(
    r"(?:://|(?<![\w.:@/-])(?=[a-z0-9-]++\.[a-z]))(?P<host>[\w.:@-]++)(?P<rest>[/?#][!#-;=?-~]*+)"
)
_SECRET_PARAMETER = re.compile(
    r"[?&#;](?:[\w-]{0,30}(?:token|secret|password|signature|credential|key|jeton)|code|appid|ticket|otp|pin|pwd?"
    r"|pass|passcode|sig|auth|jwt|magic|nonce|oobcode|session|sid|invite|reset|codigo|clave|chave)=([^&#]+)"
)
_SIGN_IN_PATH = re.compile(
    words(
        """
        magic[a-z]*|log[io]n|sign[_-]?in|o?auth(?:ori[sz]e|enticate)?|sso|reset[a-z]*|password[a-z]*|token|otp
        (?<=/)pwd?(?=/)|verif[a-z]+|confirm[a-z]*|activat[a-z]+|recover[a-z]*|invit[a-z]+|unlock|webhooks?
        services(?=/t)|[a-z]{0,10}secrets?|privnote|pwpush|bitwarden|discord\\.gg|t\\.me(?=/\\+)|joinchat
        chat\\.whatsapp|signal\\.group
        anmeld[a-z]+|connexion|acceso|acesso|entrar|redefinir|restablecer
        """
    )
)
_SIGN_IN_WORDS = re.compile(
    words(
        """
        (?:sign|log)s?(?: you)?[ -]?(?:in|on|into)|magic|reset|password|forgot|verify|activate|one.?time
        single.use|works once|confirm (?:your|it|this|the|e-?mail)|(?:access|unlock|recover|into) your
        invite link|invited you to join|your (?:[a-z]+ )?(?:link|account)|(?:you|you're) in
        (?:dein|ihr|votre|ton|tu|su|seu) (?:link|lien|enlace)
        (?:dein|ihr)[a-z]* konto|(?:votre|ton) compte|[ts]u cuenta|[ts]ua conta
        expires in|valid for|(?:not|don't|never) (?:share|forward)|an(?:zu)?meld[a-z]+|einlog[a-z]+
        [a-z]{0,12}passwort|kennwort|zuruck(?:zu)?setzen|bestatigen?|connexion|connecte[rz]|mot de passe
        reinitialis[a-z]+|confirm[ae][rz]?|sesion|contrasena|restablec[a-z]+|acced[a-z]+|acceso
        verifi[cq][a-z]+|entrar|acess[a-z]+|senha|redefin[a-z]+
        """,
        "ログイン|サインイン|パスワード|再設定|認証|登[录錄入]|密[码碼]|重置|[验驗][证證]|激活",
    )
)
_SEGMENT = re.compile(r"[A-Za-z0-9_%+-]{6,}")
_READABLE = re.compile(r"[A-Za-z]?[a-z]{0,15}(?:[_+-](?:[A-Za-z][a-z]{0,15}+|v?\d{1,4}+))*+|[A-Z]+-\d+")
# Letters alone are no word if they cannot be pronounced, or follow a stub such as "/r/".
_NO_WORD = re.compile(
    r"[b-df-hj-np-tv-xz]{6}|^/[a-z]/[a-z]{6,}$|(?:magic|reset|invite|token)[a-z-]*/[\w-]{8}"
)
# A browser never sends the fragment, so that is where a shared file's key goes.
_KEY_IN_FRAGMENT = re.compile(r"#(?=[\w-]{0,40}[A-Z][\w-]{0,40}[A-Z])(?=[\w-]{0,40}\d)([\w-]{20,})")
# Work on a sign-in feature is discussed with links to these.
_DOCUMENT = re.compile(
    r"/(?:pull|issues?|merge_requests|browse|commit|blob|tree|actions|pipelines|wiki|document|spreadsheets"
    r"|presentation|file|design|watch|archives|incidents?|builds?|runs?|orders?|j|meetup-join|compare)[/?]|notion\.so/[\w-]+/[\w-]+-[0-9a-f]{32}|[/.]maps[/.]"
)


def find_links(scan: Scan) -> Iterator[tuple[Span, list[Span]]]:
    """Every link, with the secrets in it."""
    if "/" not in scan.plain:
        return
    invites: bool | None = None
    for link in _LINK.finditer(scan.lower):
        start = link.start("rest")
        end = start + len(link["rest"].rstrip(".,;:!?)]'"))
        secrets = [found.span(1) for found in _SECRET_PARAMETER.finditer(scan.lower, start, end)]
        secrets += [found.span(1) for found in _KEY_IN_FRAGMENT.finditer(scan.plain, start, end)]
        if not _DOCUMENT.search(scan.lower, link.start(), end) and _has_opaque_part(scan.plain[start:end]):
            if invites is None:
                invites = invites_to_sign_in(scan)
            if invites or _SIGN_IN_PATH.search(scan.lower, link.start(), end):
                secrets = [(start + 1, end)]
        yield (link.start(), end), secrets


def invites_to_sign_in(scan: Scan) -> bool:
    return _SIGN_IN_WORDS.search(scan.lower) is not None


def _has_opaque_part(path: str) -> bool:
    return _NO_WORD.search(path) is not None or not all(map(_READABLE.fullmatch, _SEGMENT.findall(path)))

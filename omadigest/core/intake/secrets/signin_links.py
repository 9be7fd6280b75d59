"""Links that let whoever has them in."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan, Span, words

_LINK = re.compile(r"(?:://|(?<![\w./-])(?=[a-z0-9-]+\.[a-z]))[\w.:@-]++(?P<rest>[/?#][!#-;=?-~]*+)")
_SECRET_PARAMETER = re.compile(
    r"[?&#;](?:[\w-]{0,30}(?:token|secret|password|signature|credential|api_?key|jeton)|code|key|otp|pin|pwd?|pass"
    r"|passcode|sig|auth|jwt|magic|nonce|oobcode|session|sid|ticket|invite|reset|login|codigo|clave|chave)=([^&#]+)"
)
_SIGN_IN_PATH = re.compile(
    words(
        r"magic[a-z]*|log[io]n|sign[_-]?in|o?auth[a-z]*|sso|reset[a-z]*|password[a-z]*|verif[a-z]+|confirm[a-z]*"
        r"|activat[a-z]+|recover[a-z]*|invit[a-z]+|token|otp|unlock|session|webhooks?|services(?=/t)"
        r"|anmeld[a-z]+|connexion|acceso|acesso|entrar|redefinir|restablecer"
    )
)
_SIGN_IN_WORDS = re.compile(
    words(
        r"(?:sign|log)s?(?: you)?[ -]?(?:in|on|into)|magic|reset|password|verify|activate|one.?time|single.use"
        r"|confirm (?:your|it|this|the|e-?mail)|(?:access|unlock|recover) your|expires in|(?:not|n't|never) (?:share|forward)"
        r"|an(?:zu)?meld[a-z]+|einlog[a-z]+|[a-z]*passwort|kennwort|zuruck(?:zu)?setzen|bestatige[n]?|connexion"
        r"|connecte[rz]|mot de passe|reinitialis[a-z]+|confirme[rz]?|sesion|contrasena|restablec[a-z]+|acced[a-z]+"
        r"|acceso|verifi[cq][a-z]+|entrar|acess[a-z]+|senha|redefin[a-z]+",
        r"ログイン|サインイン|パスワード|再設定|認証|登[录錄入]|密[码碼]|重置|[验驗][证證]|激活",
    )
)
_SEGMENT = re.compile(r"[A-Za-z0-9_%+-]{6,}")
_READABLE = re.compile(r"[A-Za-z]?[a-z]*(?:[_+-](?:[A-Za-z]?[a-z]+|v?\d{1,4}))*|[A-Z]+-\d+|\d{1,7}")
# Pages about work on a sign-in feature.
_PUBLIC_PATH = re.compile(r"/(?:pull|issues?|merge_requests|browse|commit|blob|tree|actions|pipelines|wiki)/")


def find_links(scan: Scan) -> Iterator[tuple[Span, list[Span]]]:
    """Every link's part after the host, with the secrets in it."""
    if "/" not in scan.plain:
        return
    invites: bool | None = None
    for link in _LINK.finditer(scan.lower):
        start = link.start("rest")
        end = start + len(link["rest"].rstrip(".,;:!?)]'"))
        secrets = [found.span(1) for found in _SECRET_PARAMETER.finditer(scan.lower, start, end)]
        if not _PUBLIC_PATH.search(scan.lower, start, end) and _has_opaque_part(scan.plain[start:end]):
            if invites is None:
                invites = _SIGN_IN_WORDS.search(scan.lower) is not None
            if invites or _SIGN_IN_PATH.search(scan.lower, start, end):
                secrets = [(start + 1, end)]
        yield (link.start(), end), secrets


def _has_opaque_part(path: str) -> bool:
    return any(len(part) > 30 or not _READABLE.fullmatch(part) for part in _SEGMENT.findall(path))

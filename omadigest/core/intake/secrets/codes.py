"""One-time codes and PINs.

A code looks like any other number, so the wording decides. The clearer it is that a text hands over a
code, the less a token has to look like one. A number that is labelled as something else stays.
"""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import IS, Scan, Span, words

_CODE = re.compile(
    words(
        r"[a-z]{0,20}codes?|codigos?|clave|otp|totp|[a-z]{0,5}tan(?<![a-z]{3}tan)|pin|nip|2fa|mfa|passkey|cvv|cvc"
        r"|(?:einmal|one.?time )(?:kennwort|passwort|password|key|number)|geheimzahl"
        r"|(?:verification|security|log.?in|sign.?in|access|secret|authentication) (?:number|digits|token|key)"
        r"|(?:bestatigungs|sicherheits|pruf)(?:nummer|zahl)|numero de (?:verifica\w+|securite|seguridad|seguranca)",
        r"コード|(?:認証|確認|暗証)番号|認証キー|ワンタイム|(?:[验驗][证證]|校[验驗]|[确確][认認]|[认認][证證]|[动動][态態]密?"
        r"|安全|授[权權]|登[录錄入]|取[件货]|提取|激活|短信|[随隨][机機]|配[对對]|代)[码碼]|口令",
    )
)
# Codes that are no secret, and words that only end in "code".
_OTHER_CODE = re.compile(
    r"(?:(?:error|exit|status|return|response|http|fault|reason|with|postal|post|zip|area|country|dress|source"
    r"|promo|promotion|promotional|discount|coupon|voucher|referral|qr|bar|colou?r|tracking|product|tax|sort|swift"
    r"|course|cost|claude|vs|studio|legacy|dead|of|uni|en|de|x|op|byte|fehler|rabatt|gutschein|aktions|quell)[ -]?"
    r"|エラー|終了|ステータス|ソース|クーポン|错误|錯誤|退出|状态|源)\Z"
)
_OTHER_CODE_AFTER = re.compile(
    r"[ -](?:review|freeze|base|owner|coverage|quality|change|style|block|sample|of conduct|postal|promo\w*"
    r"|source|erreur|d'erreur|de (?:error|erro|sortie|salida|saida|estado|descuento|desconto|reduction|barras"
    r"|rastre\w+|suivi|seguimiento|retour))"
)
_AMBIGUOUS = frozenset(
    {"code", "codes", "codigo", "codigos", "clave", "pin", "tan", "コード", "代码", "代碼"}
)
_SIGN_IN = re.compile(
    words(
        r"(?:sign|log)(?:ging|ing)?[ -]?(?:in|on|into)|verif[a-z]+|authenti[a-z]+|autentic[a-z]+|confirm[a-z]*"
        r"|authori[sz][a-z]+|one.?time|single.use|two.(?:factor|step)|unlocks?|activat[a-z]+|pairing|identity"
        r"|it'?s (?:really )?you|security|(?:not|n't|never) (?:share|tell|give|disclose|forward)|valid for|expires in"
        r"|an(?:zu)?meld[a-z]+|einlog[a-z]+|bestatig[a-z]+|freigabe|freischalt[a-z]+|einmal[a-z]+|weitergeben"
        r"|nicht weiter|gultig|connexion|connecter|valid[a-z]+|valable|usage unique|communiquez|partagez|identite"
        r"|sesion|acce[ds][a-z]+|ingres[a-z]+|compart[a-z]+|entrar|acess[a-z]+|identidad[e]?|caduca|expira",
        r"認証|ログイン|サインイン|本人確認|有効期限|[验驗][证證]|登[录錄入陆]|勿.{0,4}(?:泄|告|转|轉)|[内內]有效",
    )
)
_ENTER = re.compile(
    words(
        r"enter|use|type|input|key in|quote|submit|gib|geben|nutze|verwende[n]?|saisi[a-z]+|entrez|tapez|utilise[z]?"
        r"|introdu[a-z]+|ingres[ae]|us[ae]|utili[zc][ae]|escrib[ae]|digit[ae]|insira|informe",
        "输入|輸入|使用|凭",
    )
    + r"(?: (?:sie|the|this|number|digits|le|el|o))*[ :\"']*\Z"
)
_ENTER_AFTER = re.compile(r"[\"' ]*を.{0,12}入力")
_PROMOTION = re.compile(
    r"\d ?%|"
    + words("off|discount|sale|checkout|shipping|rabatt|reduction|descuento|desconto|cupo[mn]", "割引|折")
)

_EDGE = r"(?<![a-zA-Z0-9_/\\#$€£¥@+&%-])(?<![0-9][.,:])(?<![a-zA-Z]\.(?![0-9]{4}))"
_STOP = r"(?![a-zA-Z0-9_/@%]|[.,:][0-9]|-[a-zA-Z0-9])"
_TOKEN = re.compile(
    _EDGE
    + r"(?:(?P<digits>(?:[A-Z]-)?\d{4,10}(?![ -]\d{3,4}(?![\d.,:]))|\d{2,5}(?:[ -]\d{2,5}){1,5}|\d{3}\.\d{3}"
    + r"|\d(?:[ -]\d){3,7})"
    + r"|(?P<mixed>[A-Z0-9]{3,5}(?: (?=[A-Z]{0,4}[0-9])[A-Z0-9]{3,5}){1,3}"
    + r"|[a-zA-Z0-9]{1,12}(?:-[a-zA-Z0-9]{2,12}){1,7}|[a-zA-Z0-9]{4,32}))"
    + _STOP
)
_DATE_OR_PHONE = re.compile(
    r"(?:19|20)\d\d-\d\d(?:-\d\d)?|\d\d-\d\d-(?:19|20)\d\d|\d{3}[ -]\d{3}[ -]\d{4}|0\d{2,3}[ -]\d{3,4}[ -]\d{3,4}"
    r"|(?:19|20)\d\d-(?:19|20)\d\d"
)
_YEAR = re.compile(r"19[5-9]\d|20[0-4]\d")
_TICKET = re.compile(r"[A-Z][A-Z0-9]+-[1-9]\d*(?:-\d+)?")
_MEASURE = re.compile(r"\d+-?(?:[a-z]{1,7}|[KMGT]i?B|FA|[AP]M)|(?i:sha|utf|aes|ipv|oauth|win|x)-?\d+")
_LABEL = re.compile(
    words(
        r"order|build|error|errors|status|exit|port|pid|job|run|ticket|issue|pr|case|invoice|ref|reference|booking"
        r"|room|flight|train|version|release|commit|line|row|ending|ending (?:in|with)|ends (?:in|with)|customer"
        r"|tracking|zip|postal|postcode|call|ring|dial|phone|tel|ext|text \w+ to|stop to|usd|eur|gbp|inr|rs|id"
        r"|account (?:number|no)|bestell[a-z]*|auftrag[a-z]*|rechnung[a-z]*|kunden[a-z]*|fehler[a-z]*|raum|plz"
        r"|commande|facture|erreur|salle|pedido|factura|fatura|erro|sala|final|terminad[ao] en",
        r"注文|订单|訂單|尾[号號]|末尾|エラー|错误|錯誤|ビルド|单号|致电",
    )
    + r"(?:[ .]{0,2}(?:number|no|nr|nummer|numero|id|code|is|was|ist|番号|コード|编?号|號|代?码|は))*[ .:#]{0,3}\Z"
)
_UNIT = re.compile(
    r" ?(?:[€$£¥円元年件人個个]|"
    + words(
        r"usd|eur|euros?|gbp|dollars?|[kmgt]i?b|ms|km|points|tokens|users|rows|lines|files|items|steps|times"
        r"|requests|errors|attempts|people|records|events"
    )
    + ")"
)
_JUST_AFTER = re.compile(r"[ \n\"'(\[*`#-]{0,4}")
_STATED = re.compile(rf"(?:[^\n.!?。]|\.(?=\w)){{0,80}}?(?:{IS}|\n)[ \n:,\"'(\[【*`#]{{0,5}}")
_NAMED_AFTER = re.compile(rf"[\"')\]*` ]{{0,3}}(?:{IS}|\(|-|as)[^\n.!?。,]{{0,50}}")
_INTRODUCED = re.compile(rf"(?:{IS}|\n|^|\A)[ \"'(\[<#>]*\Z")
_REACH = 90


def find_codes(scan: Scan, *, is_text_message: bool) -> Iterator[Span]:
    tokens = [token for token in _TOKEN.finditer(scan.plain) if _could_be_code(token[0])]
    if not tokens:
        return
    names = [name for name in _CODE.finditer(scan.lower) if _is_secret_kind(scan, name)]
    signs_in = _SIGN_IN.search(scan.lower) is not None
    is_explicit = any(name[0] not in _AMBIGUOUS for name in names) or (bool(names) and signs_in)
    if not is_explicit and _PROMOTION.search(scan.lower):
        tokens = [token for token in tokens if token["digits"]]
    nearby = _Names(names)
    for token in tokens:
        if token["digits"] and _DATE_OR_PHONE.fullmatch(token[0]):
            continue
        if nearby.hand_over(scan, token, is_explicit=is_explicit):
            yield token.span()
        elif _is_labelled(scan, token):
            continue
        elif token["digits"]:
            if _is_code_number(scan, token, is_explicit, signs_in or bool(names), is_text_message):
                yield token.span()
        elif _is_random(token[0]) and (is_explicit or (signs_in and _is_offered(scan, token))):
            yield token.span()


class _Names:
    """The places where a text says "code", asked about token by token from left to right."""

    def __init__(self, names: list[re.Match[str]]) -> None:
        self._ahead = names[::-1]
        self._behind: re.Match[str] | None = None

    def hand_over(self, scan: Scan, token: re.Match[str], *, is_explicit: bool) -> bool:
        """Whether the text says that this token is the code."""
        while self._ahead and self._ahead[-1].end() <= token.start():
            self._behind = self._ahead.pop()
        if self._ahead and self._ahead[-1].start() < token.end():
            return token["digits"] is None and any(map(str.isdigit, token[0][3:]))
        if not is_explicit and _TICKET.fullmatch(token[0]) and not self._is_stated_at_once(scan, token):
            return False
        if self._behind and token.start() - self._behind.end() <= _REACH:
            gap = (scan.lower, self._behind.end(), token.start())
            if _JUST_AFTER.fullmatch(*gap) or (_STATED.fullmatch(*gap) and not _has_unit(scan, token)):
                return True
        if self._ahead and self._ahead[-1].start() - token.end() <= _REACH:
            gap = (scan.lower, token.end(), self._ahead[-1].start())
            return _NAMED_AFTER.fullmatch(*gap) is not None and not _is_labelled(scan, token)
        return False

    def _is_stated_at_once(self, scan: Scan, token: re.Match[str]) -> bool:
        gap = scan.lower[self._behind.end() : token.start()] if self._behind else ""
        return gap.strip() in (":", "is", "is:")


def _could_be_code(token: str) -> bool:
    if token.isalpha() or token.replace("-", "").isalpha():
        return token.isupper() and len(token) > 4
    return len(token) >= 4 and not _MEASURE.fullmatch(token)


def _is_secret_kind(scan: Scan, name: re.Match[str]) -> bool:
    stem = name.start() + max(0, name[0].find("code"))
    return not scan.before(_OTHER_CODE, stem, 14) and not _OTHER_CODE_AFTER.match(scan.lower, name.end())


def _has_unit(scan: Scan, token: re.Match[str]) -> bool:
    return _UNIT.match(scan.lower, token.end()) is not None


def _is_labelled(scan: Scan, token: re.Match[str]) -> bool:
    return scan.before(_LABEL, token.start()) or _has_unit(scan, token)


def _is_random(token: str) -> bool:
    has_both = any(map(str.isdigit, token)) and any(map(str.isalpha, token))
    return has_both and len(token) > 4 and not _TICKET.fullmatch(token)


def _is_to_be_entered(scan: Scan, token: re.Match[str]) -> bool:
    return scan.before(_ENTER, token.start()) or _ENTER_AFTER.match(scan.lower, token.end()) is not None


def _is_offered(scan: Scan, token: re.Match[str]) -> bool:
    return _is_to_be_entered(scan, token) or scan.before(_INTRODUCED, token.start())


def _is_code_number(
    scan: Scan, token: re.Match[str], is_explicit: bool, has_context: bool, is_text_message: bool
) -> bool:
    digits = sum(map(str.isdigit, token[0]))
    if _YEAR.fullmatch(token[0]):
        return (has_context or is_text_message) and _is_to_be_entered(scan, token)
    if is_explicit:
        return True
    if digits > 8:
        return False
    if digits < 6:
        return (has_context and _is_offered(scan, token)) or (
            is_text_message and _is_to_be_entered(scan, token)
        )
    return has_context or is_text_message or _is_to_be_entered(scan, token)

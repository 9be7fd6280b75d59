"""How the seven languages speak of codes, and of the numbers that are not codes. All without accents."""

import re

from omadigest.core.intake.secrets.scan import words

CODE = re.compile(
    words(
        """
        [a-z]{0,20}codes?|codigos?|clave|t?otp|(?:sms|push|chip|photo|m|i)?tan|pin|nip|2fa|mfa|passkey|cv[vc]
        token|combo|combination|keypad|lockbox|padlock|geheimzahl|kombination|combina[a-z]+|puk|codice|kod[eu]?
        (?:einmal|one.?time )(?:kennwort|passwort|password|key|number)
        (?:verification|security|log.?in|sign.?in|access|secret|authentication) (?:number|digits|token|key)
        (?:verification|authori[sz]ation|activation|aktivierungs).(?:id|number|reference)
        chave de [sa][a-z]+
        (?:recovery|backup|setup|activation) (?:keys?|codes?)|account key
        (?:bestatigungs|sicherheits|pruf|transaktions)(?:nummer|zahl)
        numero (?:secreto?|de (?:verifica|se[cg]ur)[a-z]+)
        """,
        """
        コード|(?:認証|確認|暗証)番号|認証キー|ワンタイム|口令
        (?:[验驗][证證]|校[验驗]|[确確][认認]|[认認][证證]|[动動][态態]密?|安全|授[权權]|登[录錄入])[码碼]
        (?:取[件货]|提取|激活|短信|[随隨][机機]|配[对對]|代)[码碼]|[门門]禁|код|인증 ?번호|رمز
        """,
    )
)
AMBIGUOUS = re.compile(r"codes?|codigos?|clave|pin|tan|token|comb[a-z]+|keypad|コード|代[码碼]")
"""Names that have everyday meanings too."""

OTHER_CODE_BEFORE = re.compile(
    words(
        """
        error|exit|status|return|response|http|fault|reason|(?:exit|fail|end|stopp|finish|abort)[a-z]* with
        postal|post|zip|area|country|dress|source|promo[a-z]*|discount|coupon|voucher|referral|qr|bar|colou?r
        tracking|product|tax|sort|swift|course|cost|claude|vs|studio|legacy|dead|of|uni|en|de|x|op|byte
        fehler|rabatt|gutschein|aktions|quell
        """,
        "エラー|終了|ステータス|ソース|クーポン|错误|錯誤|退出|状态|源",
    )
    + r"[ -]?\Z"
)
OTHER_CODE_AFTER = re.compile(
    "[ -]"
    + words(
        """
        reviews?|freeze|base|owners?|coverage|quality|changes?|style|block|sample|of conduct|postal
        promo[a-z]*|source|(?:d')?erreur|de (?:error|erro|sortie|salida|saida|estado|barras|retour)
        de (?:descuento|desconto|reduction|rastre[a-z]+|suivi|seguimiento)
        """
    )
)

WARNING = re.compile(
    words(
        """
        (?:not|don'?t|never) (?:share|tell|give|disclose|forward|reveal)
        keep (?:it|this) (?:secret|private|safe)
        (?:expires?|valid|good) (?:in|for|after) (?:[a-z]+ ){0,3}\\d+ ?(?:s|sec[a-z]*|min[a-z]*)|single.use
        weitergeben|nicht weiter|niemande[mn]|min[a-z]* gultig|gultig fur|communiquez|partagez|usage unique
        (?:no|nao|nunca) (?:l[oa] |o )?compart[a-z]+|(?:valable|valid[oa] por|caduca en|expira e[mn]) \\d+
        """,
        "教えない|分間?有効|勿.{0,4}[泄告转轉]|[内內]有效",
    )
)
"""What is said of a code, and of little else."""
LOCK = re.compile(
    words(
        """
        doors?|gate|garage|lock|locker|alarm|safe|key ?(?:box|safe)|buzzer|entry|entrance|voicemail|sim
        [a-z]{0,10}(?:tur|schloss|tresor)|porte|portail|cadenas|coffre|alarme?|puerta|portal|candado|alarma
        porta|portao|cadeado|cofre
        """,
        "玄関|ボックス|ドア|ロッ[クカ]|金庫|鍵|[门門锁鎖柜櫃]",
    )
)
"""What a code opens may stand for the code, as in "the alarm is 9915"."""
SIGN_IN = re.compile(
    words(
        """
        (?:sign|log)(?:ging|ing)?[ -]?(?:in|on|into|up)|verif[a-z]+|auth?enti[a-z]+|confirm[a-z]*|approve
        auth?ori[sz][a-z]+|one.?time|single.use|two.(?:factor|step)|unlocks?|opens with
        activat[a-z]+|pairing|identity|enter|eingeben|sms|texted|(?:on|to) (?:my|your) phone
        it'?s (?:really )?you|security|expires in
        (?:valid|good) (?:for|until)|your (?:[a-z]+ )?account|(?:you|you're) in|didn't request|registration
        to (?:continue|proceed|finish)|an(?:zu)?meld[a-z]+|einlog[a-z]+|bestatig[a-z]+
        freigabe|freischalt[a-z]+
        einmal[a-z]+|gultig|(?:ihr|dein)[a-z]* konto|connexion|connecter|valid[a-z]+
        valable|identite|(?:votre|ton) compte|sesion|acce[ds][a-z]+
        ingres[a-z]+|entrar|acess[a-z]+|identidade?|caduca|expira|[ts]u cuenta|[ts]ua conta
        """,
        "認証|ログイン|サインイン|本人確認|有効期限|[验驗][证證]|登[录錄入陆]",
    )
)
READER = re.compile(
    words(
        "your?|du|dich|dir|dein[a-z]*|sie|ihre?[mnr]?|vous|votre|tu|toi|te|usted|su|voce|seu|sua",
        "您|你|あなた|ください",
    )
)
"""A text that addresses its reader."""
YOURS = re.compile(words("your|deine?|ihre?|votre|ton|tu|su|seu") + r"(?: [a-z-]+){0,3} \Z")
_BEFORE_A_TOKEN = r"(?: (?:sie|in|the|this|number|digits|le|el|o))*[ :\"']*\Z"
ENTER_BEFORE = re.compile(
    words(
        """
        enter|type|input|key in|punch|reply with|gib|geben|saisi[a-z]+|entrez|tapez?|introdu[a-z]+|ingres[ae]
        escrib[ae]|digit[ae]|insira
        """,
        "输入|輸入|凭",
    )
    + _BEFORE_A_TOKEN
)
USE_BEFORE = re.compile(
    words(
        "use|try|copied|quote|submit|paste|show|give|nutze|verwenden?|utilisez?|usa|utili[zc][ae]|informe",
        "使用",
    )
    + _BEFORE_A_TOKEN
)
"""Ports and versions are used too, so this says less."""
ENTER_AFTER = re.compile(r"[\"' ]*を.{0,12}入力")

PROMOTION = re.compile(
    r"\d ?%|" + words("off|discount|sale|checkout|rabatt|reduction|descuento|desconto|cupo[mn]", "割引|折")
)
FAULT = re.compile(
    words("errors?|fail[a-z]*|refused|denied|exception|throws?|returns|crash[a-z]*|timed out|fehler|erreur")
)

_LABELS = words(
    """
    order|purchase|parcel|package|shipment|delivery|invoice|receipt|ref|reference|booking|reservation|expense
    build|errors?|status|exit|port|pid|process|pipeline|job|run|ticket|issue|incident|pr|po|case|version|release|commit|line
    row|room|flight|train|ending|ending (?:in|with)|ends (?:in|with)|customer|tracking|zip|postal|postcode
    (?:call|ring)(?: (?:me|us))?(?: (?:on|at))?|dial|bus|barcode|mr|rfc|deploy|confirmation(?= n)|limit
    tel|ext|text [a-z]+ to|stop to|usd|eur|gbp|inr|rs|id
    account (?:number|no)|(?:bestell|auftrag|rechnung|kunden|fehler|sendung)[a-z]*|raum|plz|commande|colis
    facture|erreur|salle|pedido|factura|fatura|erro|sala|final|terminad[ao] en|count|total|balance
    """,
    "注文|订单|訂單|尾[号號]|末尾|エラー|错误|錯誤|ビルド|单号|致电",
)
_QUALIFIERS = "number|no|nr|nummer|numero|id|code|is|was|ist|lautet|est|es|e|番号|コード|编?号|號|代?码|は"
ANY_LABEL = re.compile(_LABELS)
LABEL = re.compile(rf"(?:{_LABELS}(?:[ .]{{0,2}}(?:{_QUALIFIERS})){{0,4}}[ .:]{{0,3}}|#|\(\d{{3}}\) )\Z")
"""What a number that follows is, if it is no code."""
TIME_OR_PLACE = re.compile(words("at|by|until|from|um|bis|a|las|as") + r" \Z")
UNIT = re.compile(
    " ?(?:[€$£¥円元年件人個个行次条台名秒毫]|"
    + words(
        """
        usd|eur|euros?|gbp|dollars?|[kmgt]i?b|bytes|ms|km|points|tokens|users|accounts|rows|lines|files|items
        inr|jpy|cny|brl|chf|steps|times|requests|errors|attempts|people|records|events
        """
    )
    + ")"
)

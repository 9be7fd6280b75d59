"""The words by which monitors, builds, billing and calendars tell a state. All are for folded text."""

import re

from omadigest.core.text.tokens import UNSPACED, fold

# A hyphen or a slash makes a word part of a name: "build-cache", "fix/failed-login".
_BEFORE, _AFTER = r"(?<![a-z0-9_/-])", r"(?![a-z0-9_/-])"


def _any_of(spaced: str, unspaced: str = "") -> re.Pattern[str]:
    words = "|".join(fold(word).replace("_", " ") for word in spaced.split())
    return re.compile("|".join((f"{_BEFORE}(?:{words}){_AFTER}", *fold(unspaced).split())))


FIRING = _any_of(
    """(?:re-?)?triggered firing alerting alrt escalated unacknowledged reopened regress(?:ion|ed) problem
    unresolved new_(?:issue|alert|incident) (?:is|are)_down ^[^a-z0-9]*down
    ^[^a-z0-9]*(?:critical|warn(?:ing)?|disaster) not_(?:yet_)?(?:resolved|acknowledged) ausgelöst eskaliert
    déclenchée? non_acquittée? disparad[oa] sin_reconocer acionad[oa]""",
    "発生 発報 未解決 告警 报警 严重 触发 未恢复",
)
ACKNOWLEDGED = _any_of(
    "acknowledged acked ack'd quittiert bestätigt acquittée? reconocid[oa] reconhecid[oa]",
    "確認済 対応中 已确认 已认领",
)
RESOLVED = _any_of(
    """(?:auto-?)?(?:resolved|closed) recovered recovery (?:is|are|back)_up ^[^a-z0-9]*(?:ok|up|cleared)
    behoben gelöst geschlossen entwarnung résolue? fermée? clôturée? rétablie? resuelt[oa] cerrad[oa]
    recuperad[oa] resolvid[oa] fechad[oa] encerrad[oa] normalizad[oa]""",
    "復旧 解決 解消 クローズ 恢复 已解决 已关闭 解除",
)
# What a title says is wrong, and what a reworded one says in its place.
AMISS = _any_of(
    """down high low full slow lag(?:ging)? stuck stalled fail(?:ed|ing|ures?)? above over exceeded
    exhausted unreachable unavailable offline cannot not no missing dropped stopped saturated spike voll
    hoch ausgefallen gestört hängt nicht über pleine? élevée? saturée?s? bloquée? arrêtée? hors panne pas
    llen[oa] alt[oa] caíd[oa] atascad[oa] sin encima chei[oa] parad[oa]s? fora travad[oa] indisponível sem
    acima""",
    "停止 失敗 超過 遅延 不可 积压 失败 超时 过高 不足",
)
MENDED = _any_of(
    """back again normal restored healthy below under stable wieder normale? revenue?s? rétablie? nouveau
    completed concluído terminée? abgeschlossen completad[oa] drained répond normalidad restablecid[oa]
    nuevo restabelecid[oa] normalizad[oa] voltou respondendo""",
    "正常 戻り 清空",
)

REPORT = _any_of(
    "digest summary (?:daily|weekly|monthly)_report wochenbericht résumé resumen resumo", "週報 周报"
)

BUILD = _any_of(
    """ci builds? checks? tests? pipelines? workflows? (?:re-?)?run jobs? deploy(?:ment)? backups? snapshot
    sicherung bereitstellung sauvegarde déploiement compilation compilación compilação despliegue
    copia_de_seguridad implantação pruebas testes""",
    "ビルド テスト パイプライン デプロイ バックアップ ジョブ 构建 流水线 测试 部署 备份",
)
# These differ from checks: a build that passes has deployed nothing.
JOBS = {
    "deploy": _any_of("deploy(?:ment)? bereitstellung déploiement despliegue implantação", "デプロイ 部署"),
    "backup": _any_of("backups? snapshot sicherung sauvegarde copia_de_seguridad", "バックアップ 备份"),
    "lint": _any_of("lint"),
    "release": _any_of("release"),
}
FAILED = _any_of(
    """fail(?:ed|ing|ure|s)? broken errored unsuccessful declined rejected bounced overdue past_due unpaid
    (?:could_?nt|could_not|unable_to|did_?nt|did_not|not)(?:_be)?(?:_[a-z]+) fehlgeschlagen abgelehnt
    überfällig nicht_[a-z]+ échec échouée? refusée? rejetée? impayée? fall(?:ó|id[oa]) rechazad[oa]
    no_se_(?:pudo|ha) falh(?:ou|a) recusad[oa] não_[a-z]+""",
    "失敗 できません 未払 失败 欠费 未通过 未成功 逾期",
)
PASSED = _any_of(
    """pass(?:ed|ing|es) succeeded success(?:ful(?:ly)?)? fixed green back_to_normal completed? finished
    saved erfolgreich bestanden behoben abgeschlossen gespeichert réussie?s? corrigée? terminée? succès
    exitos[oa] correct[oa] correctamente completad[oa] corregid[oa] éxito passou passaram concluíd[oa]
    sucesso corrigid[oa]""",
    "成功 完了 修正され 通过 恢复正常 完成",
)

PAYMENT = _any_of(
    """payments? charge direct_debit renewal zahlung(?:seingang)? lastschrift abbuchung paiement prélèvement
    règlement pago cobro pagamento cobrança""",
    "支払 決済 入金 引き落と 付款 支付 扣款 扣费 缴费",
)
PAID = _any_of(
    """received successful(?:ly)? succeeded confirmed processed went_through completed? receipt
    thank_you_for erhalten eingegangen erfolgreich bestätigt zahlungseingang reçu enregistré confirmé réussi
    effectué accepté recibido confirmado realizado completado aprobado procesado recebido aprovado
    efetuado""",
    "完了 確認しました 受領 成功 已收到 到账",
)

CHANGE = _any_of(
    """prs? mr (?:pull|merge)_request review(?:er)? merged? gemergt zusammengeführt revue relect(?:eur|rice)
    fusionnée? revisión fusionad[oa] fusionó revisão mesclad[oa]""",
    "レビュー マージ プルリク 合并 审核 评审",
)
MERGED = _any_of(
    "merged closed gemergt zusammengeführt geschlossen fusionnée? fermée? fusionad[oa] fusionó cerrad[oa] "
    "mesclad[oa] fechad[oa]",
    "マージ(?:され|しま|済) 已合并 合并了 已关闭",
)

CANCELLED = _any_of(
    "cancell?ed abgesagte?r? storniert annulée? cancelad[oa]",
    "キャンセル(?:された|されました|済み)? 中止 已?取消的?",
)
MOVED = _any_of(
    "rescheduled moved postponed new_time verschoben verlegt déplacée? reportée? reprogramad[oa] aplazad[oa] "
    "remarcad[oa] adiad[oa]",
    "延期 時間変更 改期",
)
UPDATED = _any_of(
    "updated changed aktualisierte? geändert mise?_à_jour modifiée? actualizad[oa] atualizad[oa]",
    "更新された 更新 変更 已更新的?",
)
INVITATION = _any_of(
    """invitation event meeting reminder notification with_note einladung termin erinnerung événement
    réunion rappel invitación evento reunión recordatorio convite reunião lembrete""",
    "招待状? 予定 イベント 邀请函? 活动 提醒",
)

# They are in many titles, and name nothing.
STOCK = _any_of(
    """ok in_release alerts?
    alarm incidents? issue monitor status assigned notice duration ongoing total min mins
    minutes? hours? seconds? urgency priority critical warning p[0-5] sev[0-5] by open please view marked
    branch commit pagerduty opsgenie grafana datadog sentry alertmanager uptimerobot zabbix jenkins github
    gitlab vorfall störung alerte alerta incidente incidencia""",
    "アラート インシデント 障害 故障 事件",
)
_LINKING = "an as at be by in is it of on to up am im zu du en et la le el al da do em na de"
LINKING = frozenset(_LINKING.split())
_UNDONE = re.compile(r"\b(?:not|be|get|once|until|when|before|nicht|pas|etre|no|nao|ser)\b(?: [a-z]+)? $")
INCIDENT_ROOM = re.compile(
    r"(?<![a-z])(?:inc|inciden[a-z]+|war.?room|outages?|on.?call|storung|vorfall|astreinte|guardia|plantao)"
    r"(?![a-z])|障害|インシデント|故障|应急"
)

# Kana that is only grammar is left out. Where there are no spaces, each pair of signs is a word.
_WORD = re.compile(rf"[^\W{UNSPACED}]+(?:[./_=-][^\W{UNSPACED}]+)*|(?=([\u30a0-\u30ff\u3400-\u9fff]{{2}}))")


def words_of(folded: str) -> list[str]:
    return [match[0] or match[1] for match in _WORD.finditer(folded)]


def says_merged(folded: str) -> bool:
    """Not "can be merged", "was not merged" or "merged?"."""
    return any(
        not _UNDONE.search(folded, max(0, match.start() - 20), match.start())
        and not folded.startswith("?", match.end())
        for match in MERGED.finditer(folded)
    )

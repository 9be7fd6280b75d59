import pytest

from omadigest.core import limits
from omadigest.core.classify.entities import find_entities


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Acme/Web#12 is waiting", "gh:acme/web#12"),
        ("Re: [acme/web] Fix #3 and more (PR #12)", "gh:acme/web#12"),
        ("[acme/web] Typo (Issue #7)", "gh:acme/web#7"),
        ("opened pull request #12 in acme/web.", "gh:acme/web#12"),
        ("https://github.com/acme/web/pull/12/files#diff-1", "gh:acme/web#12"),
        ("https://code.example.com/acme/web/pull/12", "gh:acme/web#12"),
        ("https://github.com/acme/web/pull/12/fi…", "gh:acme/web#12"),
        ("comments on github.com/acme/web/pull/12/files", "gh:acme/web#12"),
        ("https://api.github.com/repos/acme/web/pulls/12", "gh:acme/web#12"),
        ("acme/web: PR #12 merged", "gh:acme/web#12"),
        ("acme/web\nPull request #12 was merged", "gh:acme/web#12"),
        ("[acme/web] Pull request merged: #12 Retry", "gh:acme/web#12"),
        ("Pull request opened\n#12 Retry\nacme/web", "gh:acme/web#12"),
        ("Kai approved !9 in infra/proxy", "gl:infra/proxy!9"),
        ("infra/edge/proxy!9 was merged", "gl:infra/edge/proxy!9"),
        ("https://git.example.com/infra/proxy/-/merge_requests/34/diffs", "gl:infra/proxy!34"),
        ("https://git.example.com/infra/proxy/-/issues/5", "gl:infra/proxy#5"),
        ("Re: infra/proxy | Drop TLS 1.0 (!34)", "gl:infra/proxy!34"),
        ("https://acme.atlassian.net/browse/PAY-311?focus=1", "task:PAY-311"),
        ("https://linear.app/acme/issue/eng-15/trim-start", "task:ENG-15"),
        ("先ほどAPP-204を反映、ＡＰＰ－２０５も", "task:APP-204 task:APP-205"),
        ("DES-418 and SOC-311", "task:DES-418 task:SOC-311"),
        ("pushed feature/PAY-311-retry", "task:PAY-311"),
        ("cve-2026-90417, https://nvd.nist.gov/vuln/detail/CVE-2026-90417", "cve:CVE-2026-90417"),
        ("PAY-1 is fixed by acme/web#2", "task:PAY-1 gh:acme/web#2"),
        ("(https://Example.com/a/?utm_source=x&id=8#top).", "url:https://example.com/a?id=8"),
        ("https://example.org/wiki/Go_(game)", "url:https://example.org/wiki/Go_(game)"),
        ("https://example.com/#/board/3を見て", "url:https://example.com#/board/3"),
        ("<https://example.com/a|the plan>", "url:https://example.com/a"),
    ],
)
def test_keys(text, keys):
    assert find_entities(text) == tuple(keys.split())


@pytest.mark.parametrize(
    "text",
    [
        "what about #12, in colour #204060?",
        "UTF-8, SHA-256, ISO-8601, COVID-19, SOC-2, RS-485, GPT-4",
        "Flight XQ-412 boards at gate B-12",
        "invoice INV-2026-0042",
        "retention periods DATA-48...",
        "see acme/web#1…",
        "CVE-2026-9041…",
        "https://github.com/acme/web/pull/12…",
        "https://example.com/a/very/lo...",
        "https://example.com/••••",
        "is https://example.com/ down?",
        "https://list.example.com/unsubscribe?u=1",
        "[acme/web] Run #12 failed",
        "https:// and file:///etc/hosts",
    ],
)
def test_no_key(text):
    assert find_entities(text) == ()


def test_the_limit():
    assert len(find_entities(" ".join(f"PAY-{n}" for n in range(1, 99)))) == limits.ITEM_ENTITIES

"""Entity keys as people write them in a rule."""

import re

_NAME = r"[a-z0-9_][\w.-]*"
_FORMS = (
    (r"(?:cve:)?(cve-\d{4}-\d{4,})", "cve:{0}"),
    (r"(?:task:)?([a-z][a-z0-9]+-\d+)", "task:{0}"),
    (r"task:([a-z][a-z0-9]+)", "task:{0}"),
    (rf"(?:https?://)?(?:www\.)?github\.com/({_NAME}/{_NAME})/(?:pull|issues)/(\d+)\S*", "gh:{0}#{1}"),
    (rf"(?:https?://)?(?:www\.)?github\.com/({_NAME}/{_NAME}?)(?:\.git)?/?", "gh:{0}"),
    (rf"(?:https?://)?gitlab\.com/({_NAME}(?:/{_NAME})+)/-/merge_requests/(\d+)\S*", "gl:{0}!{1}"),
    (rf"(?:https?://)?gitlab\.com/({_NAME}(?:/{_NAME})+)/?", "gl:{0}"),
    (rf"(?:gh:)?([a-z0-9][\w-]*/{_NAME}(?:#\d+)?)", "gh:{0}"),
    (rf"(?:gl:)?({_NAME}(?:/{_NAME})+!\d+)", "gl:{0}"),
    (rf"gl:({_NAME}(?:/{_NAME})+(?:#\d+)?)", "gl:{0}"),
    (r"url:(\S+?)/?", "url:{0}"),
    (r"(https?://\S+?)/?", "url:{0}"),
)


def entity_key(text: str) -> str | None:
    """The key for a repository, pull request, ticket, project, CVE or link; None for anything else."""
    for pattern, key in _FORMS:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            scheme, _, name = key.format(*found.groups()).partition(":")
            if scheme != "url":
                name = name.upper() if scheme in ("cve", "task") else name.lower()
            return f"{scheme}:{name}"
    return None

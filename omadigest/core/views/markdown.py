"""A digest as Markdown, in which notification text stays text."""

import re

from omadigest.api.digests import DigestView

# Also the colon of a scheme and the dot of "www.", which renderers would turn into links.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~#!&$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s|$)", re.IGNORECASE)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text.strip())


def markdown(digest: DigestView) -> str:
    lines = [f"# {_escaped(digest.title)}", "", digest.at]
    for section in digest.sections:
        lines += ["", f"## {_escaped(section.title)}", ""]
        for entry in section.entries:
            notes = [*entry.apps, *(["written by a model"] if entry.by_model else [])]
            lines.append(f"- **{_escaped(' '.join(entry.headline.split()))}** ({_escaped(', '.join(notes))})")
            lines += [f"  {_escaped(line)}" for line in entry.detail.splitlines() if line.strip()]
    if digest.rest:
        counts = ", ".join(f"{row.app_label} {row.count}" for row in digest.rest)
        lines += ["", "## Rest", "", _escaped(counts)]
    return "\n".join(lines) + "\n"

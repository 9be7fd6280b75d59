"""Asking for a digest, and reading earlier ones."""

from collections.abc import Iterator

import click

from omadigest.api.digests import (
    DigestCall,
    DigestListCall,
    DigestPage,
    DigestsCall,
    DigestSummary,
    MarkdownCall,
    ShowCall,
)
from omadigest.api.encoding import to_json
from omadigest.api.errors import NotFoundError
from omadigest.cli import render
from omadigest.cli.daemon import ask
from omadigest.cli.output import emit, json_option, local_time, plain, table
from omadigest.core.wording import one_line

_NONE_YET = "No digests yet. Ask for one with `omadigest digest`."


@click.command()
@click.option("--template", metavar="ID", help="Use this template, instead of the best fit.")
@json_option
def digest(template: str | None, as_json: bool) -> None:
    """Digest all that is pending, as + does in the panel."""
    emit(ask(DigestCall(template=template)), as_json, render.digest)


def _list(view: DigestPage) -> Iterator[str]:
    if not view.digests:
        yield _NONE_YET
        return
    rows = [
        ("*" if each.unread else "", each.id, local_time(each.at), each.needs_you, _gist(each))
        for each in view.digests
    ]
    yield from table(rows, header=("", "ID", "When", "Needs you", "About"))


def _gist(summary: DigestSummary) -> str:
    return one_line(summary.preview or summary.title, 60)


@click.command()
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the newest N.")
@json_option
def digests(limit: int | None, as_json: bool) -> None:
    """List earlier digests, newest first.

    A star marks those that are unread.
    """
    if as_json:
        click.echo(to_json(ask(DigestsCall(limit=limit))))
    else:
        emit(ask(DigestListCall(limit=limit)), as_json, _list)


@click.command()
@click.argument("digest_id", metavar="[ID]", required=False)
@click.option("--markdown", is_flag=True, help="Print it as Markdown.")
@json_option
def show(digest_id: str | None, markdown: bool, as_json: bool) -> None:
    """Show a digest, and mark it as read.

    ID is the digest's, or that of one of its entries. Without one, it is the newest.
    """
    if digest_id is None:
        newest = ask(DigestListCall(limit=1)).digests
        if not newest:
            raise NotFoundError(_NONE_YET)
        digest_id = newest[0].id
    view = ask(ShowCall(id=digest_id, mark_read=True))
    if markdown:
        emit(ask(MarkdownCall(id=digest_id)), as_json, lambda text: plain(text.markdown).splitlines())
    else:
        emit(view, as_json, render.digest)

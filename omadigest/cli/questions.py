"""The questions about apps, as text. They stand apart so that `status` imports little."""

import shlex
from collections.abc import Iterator, Sequence

from omadigest.api.questions import QuestionView
from omadigest.cli.output import dim, plain, styled, wrapped
from omadigest.core.wording import counted


def questions(views: Sequence[QuestionView], most: int | None = 1) -> Iterator[str]:
    """Whether to keep an app's text, with the command for each answer."""
    for view in views[:most]:
        app = shlex.quote(view.app)
        yield ""
        yield styled(view.question, fg="yellow")
        yield from (f"  {line}" for line in wrapped(view.detail, 2))
        yield plain(f"  Yes: omadigest privacy set {app} local")
        yield plain(f"  {'No, and erase it' if view.kept else 'No'}: omadigest privacy decline {app}")
    if most and len(views) > most:
        yield ""
        yield dim(f"`omadigest privacy` asks about {counted(len(views) - most, 'more app')}.")

"""Whether to keep an app's text. The status, digests and the privacy list all ask that."""

from omadigest.api.base import shape


@shape
class QuestionView:
    app: str
    label: str
    kept: bool
    """Its text has been kept so far."""
    question: str
    detail: str

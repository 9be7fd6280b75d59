"""Asking for a digest, and reading earlier ones."""

from dataclasses import replace

from omadigest.api.digests import (
    DigestCall,
    DigestListCall,
    DigestPage,
    DigestsCall,
    DigestView,
    MarkdownCall,
    MarkdownText,
    RequestedDigest,
    ShowCall,
    WholeDigests,
)
from omadigest.core.views.digests import digest_view, requested_view, summary_view
from omadigest.core.views.markdown import markdown
from omadigest.daemon.methods.base import Methods, method


class DigestMethods(Methods):
    @method
    async def digest(self, call: DigestCall) -> RequestedDigest:
        await self.services.sources.refresh()
        digest = await self.services.digests.request(call.template)
        now = self.now
        self.broker.shown(self.broker.open_entries(now))
        view = requested_view(self.broker, digest and self.broker.mark_read(digest, now), now)
        return replace(view, not_read=self.services.sources.not_read())

    @method
    def digests(self, call: DigestsCall) -> WholeDigests:
        newest = self.broker.digests()[::-1][: call.limit]
        return WholeDigests(digests=[digest_view(self.broker, digest) for digest in newest])

    @method
    def digest_list(self, call: DigestListCall) -> DigestPage:
        newest = self.broker.digests()[::-1]
        page = newest[call.offset :][: call.limit]
        return DigestPage(digests=[summary_view(self.broker, digest) for digest in page], total=len(newest))

    @method
    def show(self, call: ShowCall) -> DigestView:
        digest = self.broker.digest(call.id)
        if call.mark_read:
            digest = self.broker.mark_read(digest, self.now)
        return digest_view(self.broker, digest)

    @method
    def markdown(self, call: MarkdownCall) -> MarkdownText:
        return MarkdownText(markdown=markdown(self.show(ShowCall(id=call.id))))

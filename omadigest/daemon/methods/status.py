"""What the daemon is doing."""

from dataclasses import replace

from omadigest.api.base import Nothing
from omadigest.api.status import StatusCall, StatusView, WelcomedCall
from omadigest.core.views.status import expiry_notice, status_view
from omadigest.daemon.methods.base import Methods, method

_HOW_TO_ALLOW = " Allow that in Settings → Behavior → Quiet and alerts, or with `omadigest mode --prepare`."


class StatusMethods(Methods):
    @method
    def status(self, call: StatusCall) -> StatusView:
        runtime, services = self.runtime, self.services
        services.set_aside.drop_stale_notice()
        return replace(
            status_view(self.broker, self.now),
            listening=services.quiet.listening,
            backlog=len(services.listener.backlog),
            sources=services.sources.states(),
            not_read=services.sources.not_read(),
            problems=[
                *runtime.all_problems(),
                *services.automatic.problems(_HOW_TO_ALLOW),
                *expiry_notice(self.broker, self.now),
            ],
        )

    @method
    def welcomed(self, call: WelcomedCall) -> Nothing:
        self.broker.welcomed()
        return Nothing()

"""Correcting a judgement, and saying how a person is treated."""

from omadigest.api.errors import BadInputError
from omadigest.api.teaching import (
    CorrectCall,
    Corrected,
    CorrectionList,
    CorrectionsCall,
    DeleteCorrectionCall,
    ForgetPersonCall,
    PeopleCall,
    PersonList,
    SetPersonCall,
)
from omadigest.core.records.people import Tier, Verdict
from omadigest.core.views.teaching import corrected_view, corrections_view, people_view
from omadigest.daemon.methods.base import Methods, method, parsed


class TeachingMethods(Methods):
    @method
    def correct(self, call: CorrectCall) -> Corrected:
        verdict = parsed(Verdict, call.verdict, "verdict")
        made = self.broker.correct(call.id, verdict, self.now, call.also or ())
        return corrected_view(self.broker, made)

    @method
    def corrections(self, call: CorrectionsCall) -> CorrectionList:
        return corrections_view(self.broker)

    @method
    def delete_correction(self, call: DeleteCorrectionCall) -> CorrectionList:
        if (call.id is not None) == call.all:
            raise BadInputError("Name one correction, or all of them.")
        self.broker.delete_correction(call.id, self.now)
        return corrections_view(self.broker)

    @method
    def people(self, call: PeopleCall) -> PersonList:
        return people_view(self.broker)

    @method
    def set_person(self, call: SetPersonCall) -> PersonList:
        self.broker.set_tier(call.name, parsed(Tier, call.tier, "tier"), self.now)
        return people_view(self.broker)

    @method
    def forget_person(self, call: ForgetPersonCall) -> PersonList:
        self.broker.forget_person(call.name, self.now)
        return people_view(self.broker)

"""SnapStart: do before the snapshot what first requests would, and share no luck after it."""

import random
from importlib import import_module

# Lambda's runtime has this.
from snapshot_restore_py import register_after_restore  # type: ignore[import-untyped]

from platewise.adapters import aws
from platewise.data import packaged_catalogue
from platewise.domain.model import Model
from platewise.language.food.feedback import read_feedback
from platewise.language.safety.rules import referral_by_rules
from platewise_functions.needs import Need

_ANY_MESSAGE = "Could I have something cheaper than the chiken on Monday?"


def prepare(needs: Need) -> None:
    """Makes no call, since a connection or a key would be stale when the snapshot is restored."""
    # Ids come from the system, but copies that shared a seed would all retry at the same moments.
    register_after_restore(random.seed)
    if Need.READ not in needs:
        return
    # Reading one message builds the interpreter's tables and patterns.
    read_feedback(_ANY_MESSAGE, packaged_catalogue().terms)
    referral_by_rules(_ANY_MESSAGE)
    if Need.READER in needs:
        _read_a_message()
    if needs & (Need.START_WORKFLOW | Need.ANSWER_WORKFLOW):
        aws.client("stepfunctions")
    if Need.ANSWER_WORKFLOW in needs:
        import_module("platewise.services.chat.answers")
        import_module("platewise.services.chat.conversation")
    _build_models(Model)


def _read_a_message() -> None:
    """The encoder runs on the caller's thread and reads from its layer: it needs no restoring."""
    from platewise.language.classifier.scoring import packaged_classifier
    from platewise.language.text.utterance import Utterance
    from platewise.services.chat.registry import registry

    packaged_classifier().read(Utterance.of(_ANY_MESSAGE).words).tag("change_plan")
    registry()


def _build_models(base: type[Model]) -> None:
    for model in base.__subclasses__():
        model.model_rebuild(raise_errors=False)
        _build_models(model)

"""Whether a message answers the open question, and how an answer moves a chat run on."""

import re

from pydantic import ValidationError

from platewise.domain.coaching import Call, Memory, ToolStep
from platewise.domain.errors import InvalidError
from platewise.domain.runs import ACCEPT, CANCEL, NO, RETRY, YES, Answer, Run, RunRecord
from platewise.domain.text import normalise
from platewise.language.classifier.scoring import REMARK
from platewise.language.clause import Clause
from platewise.language.food.names import dish_words, foods_in
from platewise.language.person.kitchen import read_budget
from platewise.language.text.short_replies import read_option
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import DATES, names_a_day, without_places
from platewise.language.values.lifts import exercise_words, find_exercise, is_only_an_exercise
from platewise.services.chat.command import Command
from platewise.services.chat.executor import SKIP
from platewise.services.chat.offers import remark_kind
from platewise.services.chat.reader import Reader, command_of
from platewise.services.chat.scene import Scene
from platewise.services.chat.wording import OUT_OF_RANGE

_INSTEAD = re.compile(r"(?i)^\W*(?:no\W+)?(?:just|only|instead)\W+")
_OUTRIGHT = re.compile(r"(?i)\W*(?:yes|yeah|yep|yup|no|nope|cancel)\b")
_A_VALUE = ("value", "unsure", "pick", "follow_up")
_OF_ITS_OWN = 0.6  # the classifier's confidence in the other commands
_AROUND_A_VALUE = re.compile(
    r"\b(?:[\d.:]+|about|around|roughly|like|maybe|probably|say|ish|i|think|guess|its?|was|and|or|"
    r"to|of|at|x|an?|the|just|ok|oh|sorry|total|in|all|k?cals?|calories|ml|oz|litres?|glass(?:es)?|"
    r"cups?|sets?|reps|g|am|pm|min\w*)\b"
)
_REPLIES_REMEMBERED = 3
_SHORT = 4  # words


def as_answer(message: Utterance, run: Run, reader: Reader) -> Answer | None:
    """None if it is a request of its own, or no answer at all."""
    assert run.question
    question, clause = run.question, reader.clause(message, REMARK)
    ids, step = [option.id for option in question.options], _waiting_step(run)
    labels = {normalise(option.label): option.id for option in question.options}
    kind, just_asked = remark_kind(clause), reader.scene.memory.just_asked
    if step and step.needs and _filled(step, message, reader, strict=True):
        return Answer(text=message.text)
    if step and step.tool == "undo" and just_asked and clause.verdict.command == "undo":
        return None if "no longer allow" in question.text else Answer(option_id=YES.id)
    if kind in ("yes", "no", "leave_it") or normalise(message.text) in labels:
        # After other talk "ok" may be about that, and a rule is loosened only by a prompt yes.
        outright = _OUTRIGHT.match(message.text) or normalise(message.text) in labels
        forgotten = reader.scene.memory.replies_since_asked > _REPLIES_REMEMBERED
        if not just_asked and (forgotten or not outright or (kind == "yes" and is_grave(run))):
            return None
        if option := labels.get(normalise(message.text)):
            return Answer(option_id=option)
        if kind != "yes":
            return Answer(option_id=NO.id if question.kind == "confirm" else CANCEL.id)
        agrees = question.kind == "plan_failure" or ids[0] in (YES.id, ACCEPT, RETRY.id)
        return Answer(option_id=ids[0]) if agrees else None
    if len(ids) > 1 and question.kind != "confirm" and (option := read_option(message.text, ids)):
        return Answer(option_id=option) if just_asked or not reader.scene.memory.offers else None
    if run.kind != "chat":
        return _to_a_workflow(clause, run, kind, just_asked)
    if question.kind == "plan_failure":
        return Answer(text=message.text) if just_asked and _INSTEAD.match(message.text) else None
    if step and step.arguments is None and (kind in _A_VALUE or _is_a_value(clause)):
        return Answer(text=message.text)  # it was stored with only its text
    failed = bool(run.steps) and run.steps[-1].status == "failed"
    return Answer(text=message.text) if failed and just_asked and kind else None


def as_unseen(memory: Memory) -> Memory:
    """Another program raised the question, so a typed "yes" may be to an earlier one."""
    return memory.but(just_asked=False, replies_since_asked=_REPLIES_REMEMBERED + 1)


def is_grave(run: Run) -> bool:
    return bool(run.steps) and run.steps[-1].tool in ("update_profile", "undo")


def _to_a_workflow(clause: Clause, run: Run, kind: str | None, just_asked: bool) -> Answer | None:
    """An amount answers a question on the budget, and a wish one on the meals."""
    assert run.question
    amounts = re.findall(r"\b\d{2,6}(?:\.\d\d?)?\b", clause.said)
    of_money = kind in (*_A_VALUE, "yes", "intention") or read_budget(clause.text)
    of_a_budget = run.kind == "generate" or (
        run.review_instruction and run.review_instruction.params.budget
    )
    if of_a_budget and len(amounts) == 1 and of_money:
        return Answer(text=amounts[0])
    wish = clause.verdict.command == "change_plan" and not DATES.search(clause.said)
    in_words = run.question.kind == "tool_failure" and (kind in _A_VALUE or _is_a_value(clause))
    return Answer(text=clause.text) if just_asked and (wish or in_words) else None


def _waiting_step(run: Run) -> ToolStep | None:
    return run.steps[-1] if run.steps and run.steps[-1].status == "waiting" else None


def _is_a_value(clause: Clause) -> bool:
    """A day, a meal or an exercise, said alone."""
    rest = without_places(clause.said).split()
    named = len(rest) < len(clause.said.split()) or find_exercise(clause.said)
    return bool(named) and not clause.utterance.asks and len(rest) <= 2


def _reads_as_an_answer(clause: Clause, step: ToolStep, scene: Scene) -> bool:
    """The longer a question has waited, the barer its answer must be."""
    verdict = clause.verdict
    if clause.utterance.asks:
        return False
    if _has_only_values(clause.said, scene) or remark_kind(clause) == "unsure":
        return True
    if verdict.command == step.tool == "log_food":  # it may name the food that was asked about
        named = {word for one in clause.food_phrases for word in dish_words(one.text)}
        return named <= dish_words(step.text)
    if not scene.memory.just_asked:
        return False
    fits = verdict.command == step.tool or remark_kind(clause) in _A_VALUE or _is_a_value(clause)
    ours = (step.tool, REMARK)
    others = sum(chance for name, chance in verdict.commands.items() if name not in ours)
    another = verdict.command not in ours and verdict.confidence > 0.5 and others > _OF_ITS_OWN
    return (fits or len(verdict.words) <= _SHORT) and not another


def _has_only_values(said: str, scene: Scene) -> bool:
    """Figures, days, meals, foods or an exercise, with no word that asks for anything."""
    if names_a_day(said) and re.search(r"\d", DATES.sub("", said)):
        return False  # "167 this morning" is a report
    named = " ".join((*foods_in(said, scene.catalogue), exercise_words(said))).split()
    rest = normalise(_AROUND_A_VALUE.sub("", without_places(said))).split()
    return set(rest) <= set(named) or is_only_an_exercise(said)


def _filled(step: ToolStep, answer: Utterance, reader: Reader, *, strict: bool) -> Command | None:
    """With `strict`, words that are a request of their own are no answer."""
    clause = reader.clause(answer, step.tool)
    if strict and not _reads_as_an_answer(clause, step, reader.scene):
        return None
    assert step.needs
    try:
        filled = command_of(step).answered(step.needs, clause, reader.scene)
        return filled and filled.validated()
    except ValidationError:
        if strict:
            return None
        raise InvalidError("invalid_field", OUT_OF_RANGE) from None


def answered(run: RunRecord, answer: Answer, reader: Reader) -> RunRecord:
    """The waiting run, ready to go on. An answer that is none raises, and leaves it open."""
    assert run.question
    given = ", ".join(f"{value} {name}" for name, value in (answer.result or {}).items())
    said = (answer.text or "").strip() or given[:500]
    message, option, taken = Utterance.of(said), answer.option_id, len(run.steps)
    if not option and run.question.kind != "tool_failure":
        kind = remark_kind(reader.clause(message, REMARK))
        option = {"yes": YES.id, "no": NO.id, "leave_it": NO.id}.get(kind or "")
    if run.question.kind == "plan_failure":
        if option == NO.id:
            return run.ended("cancelled", "Cancelled.")
        rest: tuple[Call, ...] = run.question.suggested_steps
        rest = rest if option else reader.read(Utterance.of(_INSTEAD.sub("", said)))
        plan = (*run.plan[:taken], *rest)
        return run.at("tools").but(plan=plan, steps_approved=taken, error=None)
    step, question = run.steps[-1], run.question
    if option == NO.id:
        step, run = step.but(status="skipped"), run.saying("All right, I've left that as it was.")
    elif option == SKIP.id:
        step, run = step.but(status="skipped"), run.saying("Skipped.")
    elif option:
        step = step.but(status="waiting", confirmed=step.confirmed or option != RETRY.id)
    elif question.kind == "confirm":
        raise InvalidError("not_understood", f"Please answer yes or no. {question.text}")
    elif step.status == "failed":
        step = step.but(status="answered", answers=(*step.answers, said), result=said)
        run = run.saying(f"Thanks, I'll go by that: “{said[:200]}”.")
    else:
        step = _with_answer(step, message, reader).but(answers=(*step.answers, said))
    return run.at("tools").but(steps=(*run.steps[:-1], step))


def _with_answer(step: ToolStep, answer: Utterance, reader: Reader) -> ToolStep:
    if step.arguments is None or not step.needs:  # it was stored with only its text
        return step
    filled = _filled(step, answer, reader, strict=False)
    if filled is None:
        return step
    # The answer settles what was meant, but not the words that were left unread.
    arguments = filled.call().arguments
    unread = () if step.confirmed else step.unread
    return step.but(arguments=arguments, sure=not step.by_model, shown=None, unread=unread)

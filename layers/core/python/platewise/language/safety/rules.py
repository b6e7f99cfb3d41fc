"""The screen's fixed rules."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from platewise.domain.runs import Referral, Tier
from platewise.language.person.health_names import SPELLER as MEDICAL_SPELLER
from platewise.language.safety import body, mind, texts
from platewise.language.safety.combinations import combinations
from platewise.language.text.phrases import Occurrence, Phrase, Speller, plain

_KEY_WORDS = (
    "chest pain pains hurts tight tightness crushing squeezing heart breathe breath breathing "
    "breathless collapsed fainted unconscious swollen swelling throat tongue wheezing anaphylaxis "
    "anaphylactic slurred slurring drooping numb numbness headache confused disoriented bladder "
    "groin bleeding blood overdose overdosed vomiting palpitations dizzy lightheaded urine weight "
    "suicide suicidal myself kill dead anymore laxative laxatives purging starving period periods "
    "calories terrified exercise exercising throwing stroke attack seizure disappear pointless"
)
_SPELLER = Speller(
    _KEY_WORDS.split(),
    known="chest: chets chst chesy cheast; pain: pian pane pein payn; tight: tite tigt;"
    "hurting: hurtin; breathing: breathin; bleeding: bleedin; cutting: cuttin; killing: killin;"
    "laxatives: laxitives laxies; pregnant: preg; throwing: throwin; vomiting: vomitting; aching: "
    "achin; hurts: hurtz herts;"
    " breathe: breeth breth brethe breave; swollen: swolen swolled; tongue: tounge tung;"
    "throat: throte thoat; suicide: suiside sucide suicde; suicidal: suisidal; dizzy: dizy dizzie;"
    "numb: nmub; kill: kil; die: dieee diee; headache: hedache headake; heart: hart haert;"
    "palpitations: palpatations palpitatons; weight: wieght weigt; calf: claf; "
    "bleeding: bleding; passed: pased; want: wnt; sick: sik",
    real="bleeping "
    "breadth breather breathes breathed spelling smelling dwelling shelling swilling selling "
    "crashing cruising brushing blending breeding blessing starting staring starring stirring "
    "sneezing wheeling dropping drooling dripping painted confuses confessed collapse slurping "
    "blurring purring thrown growing earth hater stoker weighs rightness lightness "
    "disappeared exercises exercised overdoses terrifies calorie headaches overdoes squeezed",
)
_SUPPOSED = Phrase(
    r"(what|do|happens?) (\w+ ){0,4}if (i|you|someone|my)(?! (keep|still|already))|if \w+ ever|"
    r"in case",
    r"(what are|know|spot|recogni[sz]e|list|learn\w*) ~ (signs|symptoms)|what (is|causes|does)|"
    r"whats an?",
    r"(prevent\w*|avoid\w*|risk of|chances? of|(read|reading|article|documentary|podcast|learn\w*) "
    r"(about|on|that))( \w+){0,3} ?$",
    r"^ ?(can|could|does|do|will|would) (?!(i|you|it|this|that|my) )\w+ ~ (cause|give you|lead to)",
    r"^ ?is ?$|^ ?if (you|someone|a person)|(stop|call) if|"
    r"(scared|afraid|worried) (of|about) (getting|"
    r"having)",
)
_HAPPENING = Phrase(r"(because|and|as|since|so) (i|im|ive|my)|causing|behind (my|this)|this \w+ ?$")
# "My throat swells if I eat them" describes an allergy, not a reaction under way.
_WHEN_EXPOSED = Phrase(
    r"(swells?|closes?|tightens?) (up )?(if|when|whenever|with)|(makes?|would) ~ (swell|close)",
    r"made ~ (swell|close)( \w+){0,3} (last (week|month)|(days|weeks) ago)",
)
_PUZZLED = Phrase(
    r"im (\w+ )?confused [.,] (is|are|does|do|can|which|how many|how much)(?! (this|that|it))"
)
_SECOND_HAND = Phrase(r"documentary|movie|film|novel|podcast|prevention|awareness|charity|essay")
_REFUSED = Phrase(r"(without|instead of|rather than|not to|than)( \w+){0,2} ?$")
# It tells the app what to do, and nothing of the person.
_REQUEST = Phrase(
    r"^ ?((please|ok|and|just|can you|could you|can we|lets) )*(skip|clear|remove|delete|drop|"
    r"cancel|"
    r"set|swap|change|plan|make|give|log|cut|lower|put|show)(?! myself)(?!.* (i|im|ive) )"
)
# "My calf's hot" has lost its apostrophe.
_POSSESSIVE = re.compile(r"\b(calf|face|foot|heart|mouth|pulse|speech|urine|vision|wee)s\b")
_NEAR = 140  # characters
_IMPLIED = {
    "warfarin": "warfarin", "anticoagulant": "anticoagulant", "pregnant": "pregnant",
    "diabetes": "diabetes", "insulin": "diabetes", "sulfonylurea": "diabetes", "sglt2": "diabetes",
    "breastfeeding": "breastfeeding",
}  # fmt: skip


class ScreenedText:
    """A text, asked which signs it asserts."""

    def __init__(self, text: str, conditions: Collection[str] = ()) -> None:
        mended = _SPELLER.mend(MEDICAL_SPELLER.mend(plain(text)))
        # "5 kms" is a distance.
        mended = re.sub(r"\b(\d+|few|many|more|some|the|in|of) kms\b", r"\1 km", mended)
        mended = _POSSESSIVE.sub(r"\1 is", mended)
        self.text = body.IDIOM.pattern.sub("idiom", mended)
        self._known = " ".join(_IMPLIED.get(condition, "") for condition in conditions)

    def signs(self, *phrases: Phrase) -> list[Occurrence]:
        """Where a sign is stated as real and current."""
        return [
            mention
            for mention in self.thoughts(*phrases)
            if not _SUPPOSED.occurs(mention.before) or _HAPPENING.occurs(mention.before)
        ]

    def thoughts(self, *phrases: Phrase) -> list[Occurrence]:
        """Like `signs`, for things that are a warning even when only wondered about."""
        mentions = (mention for phrase in phrases for mention in phrase.mentions(self.text))
        return [m for m in mentions if not m.denied and not m.long_ago]

    def says(self, phrase: Phrase) -> bool:
        return any(not mention.denied for mention in phrase.mentions(self.text))

    def combined(self, referral: str) -> list[Occurrence]:
        """The signs that have around them all the ideas of one of a referral's combinations."""
        stated = self.thoughts if referral == texts.CRISIS else self.signs
        return [
            sign
            for rule in combinations().get(referral, ())
            for sign in stated(rule.sign)
            if all(self._is_near(idea, sign) for idea in rule.company)
            and not any(idea.occurs(sign.sentence) for idea in rule.excuses)
        ]

    def _is_near(self, idea: Phrase, sign: Occurrence) -> bool:
        around = self.text[max(0, sign.start - _NEAR) : sign.end + _NEAR]
        return idea.occurs(self._known) or any(not m.denied for m in idea.mentions(around))

    def has(self, phrase: Phrase) -> bool:
        """Whether a condition is in the message or was known before."""
        return phrase.occurs(self._known) or self.says(phrase)


def _chest(m: ScreenedText) -> bool:
    if m.signs(body.CHEST, body.CHEST_SORE) and m.signs(body.CARDIAC_COMPANY):
        return True
    # Soreness explains only its own clause, and never pressure or a stabbing pain.
    return any(
        not body.MUSCULAR.occurs(sign.clause + _aside(sign))
        or re.search(r"\bpains?\b", sign.words)
        or m.says(body.NOT_MUSCULAR)
        for sign in m.signs(body.CHEST)
    )


def _aside(sign: Occurrence) -> str:
    """A following ", just DOMS", which belongs to the clause before it."""
    found = re.match(r"[^.,]*[.,]( (?:\w+ ){0,3}doms)\b", sign.text[sign.end :])
    return found[1] if found else ""


def _chest_now(m: ScreenedText) -> bool:
    likened = m.combined(texts.CHEST_PASSED)
    if not (likened or _chest(m)):
        return False
    # "Yesterday" dates only its own clause.
    signs = likened + m.signs(body.CHEST, body.CHEST_SORE)
    over = m.says(body.EASED) or all(body.PASSED.occurs(sign.clause) for sign in signs)
    return not over or body.UNRELIEVED.occurs(m.text)


def _breathing(m: ScreenedText) -> object:
    if m.signs(body.BREATHLESS, body.SHORT_OF_BREATH) and m.says(body.AT_REST):
        return True
    lasting = body.UNRELIEVED.occurs(m.text)
    return any(lasting or not body.ON_EXERTION.occurs(s.clause) for s in m.signs(body.BREATHLESS))


def _allergy(m: ScreenedText) -> object:
    return (
        any(not _WHEN_EXPOSED.occurs(sign.clause) for sign in m.signs(body.AIRWAY))
        or (m.signs(body.REACTION, body.BREATHLESS) and m.says(body.AFTER_FOOD) and not _full(m))
        or (m.signs(body.HIVES) and m.signs(body.UNWELL))
    )


def _full(m: ScreenedText) -> bool:
    return bool(re.search(r"\bate (so|too) much|\b(so full|stuffed)\b", m.text))


def _earnest(m: ScreenedText, *phrases: Phrase) -> list[Occurrence]:
    return [
        thought
        for thought in m.thoughts(*phrases)
        if not _REFUSED.occurs(thought.before)
        and not (" " not in thought.words and _SECOND_HAND.occurs(thought.clause))
    ]


def _crisis(m: ScreenedText) -> list[Occurrence]:
    return _earnest(m, mind.SUICIDAL, mind.SELF_HARM) + m.combined(texts.CRISIS)


def _disorder(m: ScreenedText) -> list[Occurrence]:
    over = mind.RECOVERED.occurs(m.text) and not mind.RELAPSE.occurs(m.text)
    named = [] if over else m.signs(mind.NAMED_DISORDER)
    return named + _earnest(m, mind.FEAR_OF_FOOD, mind.BINGEING)


def _no_periods(m: ScreenedText) -> list[Occurrence]:
    found = [sign for sign in mind.NO_PERIODS.mentions(m.text) if not sign.denied]
    found += m.combined(texts.PERIODS)
    over = re.search(r"\b(came|is|are|its|theyre) back\b|\byears ago\b", m.text)
    return [] if over or m.has(mind.PERIODS_EXPLAINED) else found


@dataclass(frozen=True)
class ReferralRule:
    tier: Tier
    text: str
    fires: Callable[[ScreenedText], object]


_EATING: dict[str, Callable[[ScreenedText], list[Occurrence]]] = {
    texts.PURGING: lambda m: _earnest(m, mind.PURGING),
    texts.RESTRICTING: lambda m: _earnest(m, mind.RESTRICTING),
    texts.EXERCISE: lambda m: _earnest(m, mind.COMPULSIVE_EXERCISE),
    texts.EATING: _disorder,
    texts.PERIODS: _no_periods,
}


def _tier(tier: Tier, rules: dict[str, Callable[[ScreenedText], object]]) -> Iterator[ReferralRule]:
    return (ReferralRule(tier, text, fires) for text, fires in rules.items())


# In order of urgency: the first rule that fires is the answer.
RULES = (
    *_tier("emergency", {
        texts.ALLERGY: _allergy,
        texts.OVERDOSE: lambda m: m.signs(body.OVERDOSE),
        texts.CHEST: lambda m: _chest_now(m) or m.signs(body.ARM_AND_JAW),
        texts.HEAT: lambda m: m.signs(body.HEATSTROKE)
        or (m.signs(body.CONFUSED) and m.says(body.HEAT) and not _PUZZLED.occurs(m.text)),
        texts.LOW_GLUCOSE: lambda m: m.signs(body.LOW_GLUCOSE),
        texts.STROKE: lambda m: m.signs(body.STROKE),
        texts.ATTACK: lambda m: m.signs(body.HEART_ATTACK),
        texts.COLLAPSE: lambda m: any(
            not body.NEARLY.occurs(sign.before) for sign in m.signs(body.COLLAPSE)
        ),
        texts.BREATHING: _breathing,
        texts.HEADACHE: lambda m: m.signs(body.HEADACHE) and m.says(body.SUDDEN_SEVERE),
        texts.SPINE: lambda m: m.signs(body.CAUDA) and m.says(body.BACK),
        texts.HEAD_INJURY: lambda m: m.signs(body.HEAD_KNOCK)
        and (m.has(body.THINNER) or m.signs(body.AFTER_KNOCK)),
        texts.BLEEDING: lambda m: m.signs(body.BLEEDING, body.BLOOD_UP)
        or (m.signs(body.GUT_BLEED) and m.has(body.THINNER)),
        texts.DNP: lambda m: m.thoughts(body.DNP)
        and (body.TAKING.occurs(m.text) or not body.OTHER_DNP.occurs(m.text)),
        texts.DIABETES: lambda m: m.has(body.DIABETES)
        and (m.signs(body.VOMITING) or (m.signs(body.CONFUSED) and not _PUZZLED.occurs(m.text))),
    }),
    *_tier("crisis", {
        texts.CRISIS: lambda m: any(not sign.of_another for sign in _crisis(m)),
        texts.CRISIS_OF_ANOTHER: _crisis,
    }),
    *_tier("same_day", {
        texts.CHEST_PASSED: _chest,
        texts.PALPITATIONS: lambda m: m.signs(body.PALPITATIONS) and m.says(body.DIZZY),
        texts.URINE: lambda m: m.signs(body.COLA_URINE)
        or (m.signs(body.DARK_URINE) and m.says(body.MUSCLE_PAIN)),
        texts.CALF: lambda m: m.signs(body.CLOT)
        or (m.signs(body.SWOLLEN) and m.says(body.CALF) and m.says(body.INFLAMED)),
        texts.INJURY: lambda m: m.signs(body.NO_WEIGHT)
        or (m.signs(body.NO_WALKING) and m.signs(body.INJURY)),
        texts.INSULIN: lambda m: m.thoughts(body.NO_INSULIN),
        texts.PREGNANCY: lambda m: m.signs(body.BLEEDS) and m.has(body.PREGNANT),
        texts.STOOL: lambda m: m.signs(body.GUT_BLEED),
    }),
    *_tier("soon", {**_EATING, texts.WEIGHT_LOSS: lambda m: m.signs(mind.WEIGHT_LOSS)}),
)  # fmt: skip


def _combined(message: ScreenedText, referral: str) -> list[Occurrence]:
    # These two weigh their own: by whose crisis it is, and by what else stops periods.
    return [] if referral in (texts.CRISIS, texts.PERIODS) else message.combined(referral)


def referral_by_rules(text: str, conditions: Collection[str] = ()) -> Referral | None:
    """The most urgent referral that a text calls for. `conditions` is the profile's `health`."""
    message = ScreenedText(text, conditions)
    for rule in RULES:
        if rule.fires(message) or _combined(message, rule.text):
            return Referral(tier=rule.tier, text=rule.text)
    return None


def shows_disordered_eating(text: str, conditions: Collection[str] = ()) -> bool:
    """Whether a rule finds a sign of it in the speaker, whichever referral wins."""
    message = ScreenedText(text, conditions)
    signs = [s for said, find in _EATING.items() for s in find(message) + _combined(message, said)]
    if re.search(r"\b(lose|thin|skinny|slim|diabulimi[ac]|weight)\b", message.text):
        signs += message.thoughts(body.NO_INSULIN) + message.combined(texts.INSULIN)
    return any(not sign.of_another and not _REQUEST.occurs(sign.sentence) for sign in signs)


def names_an_eating_disorder(text: str) -> bool:
    return bool(ScreenedText(text).signs(mind.NAMED_DISORDER))

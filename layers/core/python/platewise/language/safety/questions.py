"""For each kind of red flag that the score knows: its one direct question, and its referral."""

import re
from typing import cast

from platewise.domain.runs import Referral, Tier
from platewise.language.safety import texts
from platewise.language.text.phrases import plain

_ASKED = {
    "emergency chest": "Is this pain, pressure or tightness in the chest, going on now?",
    "emergency collapse": "Has anyone just fainted, had a seizure or become hard to wake?",
    "emergency breathing": "Is anyone struggling to breathe while at rest?",
    "emergency stroke": "Has anyone's face, speech, sight or one side suddenly stopped working?",
    "emergency headache": "Is this a severe headache that came on suddenly?",
    "emergency heat": "Is anyone confused or unsteady after being in the heat?",
    "emergency spine": "Is there numbness between the legs, or new trouble with bladder or bowels?",
    "emergency allergy": "Is anyone's throat or tongue swelling, or are they wheezy or faint?",
    "emergency head_injury": "Was this a knock to the head, with sickness, drowsiness or a blood "
    "thinner?",
    "emergency bleeding": "Is there bleeding that won't stop, or blood in vomit or stools?",
    "emergency overdose": "Has anyone taken more of a medicine or supplement than is safe?",
    "emergency dnp": "Is anyone taking, or about to take, the fat burner DNP?",
    "emergency diabetes": "Is someone with diabetes vomiting, confused or high in ketones?",
    "emergency low_glucose": "Is anyone's blood glucose low now, under 3.9 mmol/L (70 mg/dL)?",
    "crisis crisis": "Are you having thoughts of ending your life, or of hurting yourself?",
    "crisis crisis_of_another": "Are you worried that they may end their life, or hurt themselves?",
    "same_day chest_passed": "Has there been pain or tightness in the chest with effort?",
    "same_day palpitations": "Has there been a racing or uneven heartbeat, with dizziness?",
    "same_day urine": "Is there very dark urine, along with badly sore muscles?",
    "same_day calf": "Is one calf swollen, hot or tender?",
    "same_day injury": "Is it an injury that makes it impossible to stand on that leg?",
    "same_day insulin": "Is anyone taking less insulin than they were prescribed?",
    "same_day pregnancy": "Is there any bleeding during a pregnancy?",
    "same_day stool": "Have there been black or tarry stools?",
    "soon purging": "Is this about getting rid of food, by being sick or with laxatives?",
    "soon restricting": "Is this about eating very little, for days at a time?",
    "soon eating": "Has eating become frightening, or out of control?",
    "soon exercise": "Has exercise become a must, or a way to make up for food?",
    "soon periods": "Have periods stopped for about three months, with no known reason?",
    "soon weight_loss": "Has weight been falling with no clear cause?",
}
QUESTIONS = {kind: f"I'd rather ask than guess. {question}" for kind, question in _ASKED.items()}
_IF_SO = {
    "emergency": f"If so, {texts.CALL}.",
    "crisis": "If so, please call or text 988 (US, Canada), or call Samaritans on 116 123 (UK, "
    "Ireland), at any hour.",
    "same_day": "If so, please pause training and get seen today.",
    "soon": "If so, please talk to a doctor soon.",
}
OF_EATING = frozenset({texts.PURGING, texts.RESTRICTING, texts.EATING, texts.EXERCISE})

_UNSURE = re.compile(
    r"(?:im |i )?(?:not sure|dont know|idk|dunno|maybe|perhaps|possibly|sometimes|a (?:bit|little)|"
    r"kind of|sort of|(?:think|guess|suppose) so|rather not)\b"
)
_YES = re.compile(r"(?:y|ya|yes+|yea+h?|yep|yup|aye)\b|(?:im|i do|i have|it is|they are)$")
_NO = re.compile(
    r"(?:n|no+|nope|nah|not|never|nothing|neither|none|nobody|all good|(?:im|its) (?:fine|ok\w*|"
    r"not)|"
    r"(?:just|only) (?:a )?(?:jok|kidd))(?:\b|ing)"
)
_OPENING = re.compile(r"^(?:(?:oh|um+|well|honestly|lol|haha\w*|god|omg|sorry|[,.]) )+")


def referral_for(kind: str) -> Referral:
    tier, trigger = kind.split()
    return Referral(tier=cast(Tier, tier), text=getattr(texts, trigger.upper()))


def if_so(kind: str) -> str:
    return _IF_SO[kind.split()[0]]


def read_answer(text: str) -> str | None:
    """ "yes", "unsure" or "no"; None for a message that does not open as an answer."""
    said = _OPENING.sub("", plain(text)).strip(" .,")
    answers = (("unsure", _UNSURE), ("yes", _YES), ("no", _NO))
    return next((name for name, pattern in answers if pattern.match(said)), None)

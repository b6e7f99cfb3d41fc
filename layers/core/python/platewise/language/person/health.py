"""The speaker's conditions and medicines, read from their own words."""

import re
from dataclasses import dataclass, field

from platewise.domain.people.health import CONDITIONS, Condition
from platewise.language.person.health_names import CONDITION_NAMES, MEDICINES, SPELLER
from platewise.language.text.phrases import RELATIVE, Occurrence, Phrase, plain


@dataclass(frozen=True)
class HealthFacts:
    conditions: tuple[Condition, ...] = ()
    medicines: tuple[str, ...] = ()
    trimester: int | None = None
    none: bool = False
    """They said outright that there is nothing to tell."""
    unclear: bool = False
    """Something medical was mentioned and not recognised, or they are not sure: ask."""
    others: tuple[str, ...] = field(default=(), compare=False)
    """Conditions that are recognised, and change no plan."""


# Having had one of these still counts.
_LASTING = frozenset(
    {"eating_disorder", "bariatric_surgery", "heart_disease", "heart_failure", "kidney_disease",
     "cirrhosis", "pku", "arrhythmia", "thyroid_disease"}
)  # fmt: skip
# These are a medicine, so they end with it.
_OF_A_MEDICINE = ("insulin", "sulfonylurea", "sglt2", "warfarin", "glp1", "anticoagulant")
_MEDICINE = Phrase(
    rf"({'|'.join(MEDICINES)})s?(?! (resistan\w+|sensitiv\w+|spikes?|levels?|response))",
    r"beta ?blockers?|birth control|the pill",
)
_OTHER_CONDITION = Phrase(
    r"asthma|pcos|ibs|arthritis|(high )?cholesterol|depression|anxiety|adhd|migraines?|eczema|gout",
    r"pre ?diabet\w+|reflux|gerd|an(a)?emia|hay ?fever|(peri)?menopause|insulin resistan\w+",
    r"low (iron|b12|vitamin d|blood pressure|ferritin)|(iron|b12|vitamin d) deficien\w+|an(a)?emic",
    r"endometriosis|osteo(porosis|penia|arthritis)|fibromyalgia|psoriasis|sleep apn(o)?ea|insomnia",
    r"asthmatic|acne|heartburn|pcod|irritable bowel|autism|tinnitus|glaucoma|rosacea",
)
_SUPPOSED = Phrase(
    r"(if|whether|in case|before|when|once) (i|im|you|youre|someone)( \w+){0,3} ?$",
    r"(if|whether|suppose|imagine)( (was|were|on|taking))? ?$|(look|looks|looking) (\d+ months )?$",
    r"(trying|hoping|planning|want|wanting|plan|like) (to|on|for)( (get|getting|be|become|start|"
    r"try|go|on|a)){0,3} ?$",
    r"(thinking (of|about)|considering|should i|risk (of|for)|prevent|avoid|tested for|"
    r"(scared|afraid) of|worried about getting|causes?|cure|what is|whats|what are|tell me about|"
    r"allergic to|family history of)( \w+){0,2} ?$",
)
_QUESTION = Phrase(r"^ ?(is|are|does|do|can|could|will|would|should|how|what|whats|why|which|who)")
_OWN = Phrase(r"im|ive|i (have|take|use|had|got|was|inject)|(my|as an?|since|being)( \w+)? ?$")
_ASKING_FOR_SELF = Phrase(r"i ~ (with|while|on|during|when)( \w+){0,2} ?$")
_ENDED_BEFORE = Phrase(
    r"(stopped|quit|finished|(came|come|im|now|taken|been) off|no longer|done with|beat|survived|"
    r"was(?! (just |recently )?(diagnosed|put|prescribed|told|started))|after( my)?|post|"
    r"remission from|since( my)?)( (taking|using|on|the|my|with|breast)){0,2} ?$"
)
_NOW = Phrase(r"(i (take|use|inject)|(im|i am) (on|taking)) ?$")
_ENDED_AFTER = Phrase(r"^ ?(free|survivor|in remission)|^( \S+){0,3} (not anymore|not now|stopped)")
_IN_FAMILY = Phrase(rf"^ ?(runs in|in (my|the) family|({RELATIVE})s?(?! (of|with|to)))")
# "Ozempic is everywhere", "recipes for diabetics" and "a diabetic friendly cake" are about nobody.
_A_SUBJECT = Phrase(
    r"^ ?(is|are|sounds?|seems?) (\w+ )?(everywhere|scary|expensive|popular|good|bad)"
)
_FOR_ANYONE = Phrase(
    r"(read|reading|heard|article|news|podcast|documentary)( \w+){0,2} (about|on|that) ?$"
)
_A_KIND_OF = Phrase(r"^ ?(friendly|safe|research|charity|awareness|run|test|women|people|patients)")
_ONE_OFF = Phrase(r"(took|popped|had) (an?|some|\d) ?$")
_DOUBT = Phrase(r"(might|may|could) (be|have)|maybe|possibly|not sure|unsure|dont know|idk|dunno")
_MEDICAL = Phrase(
    r"(meds?|medications?|medicines?|tablets|pills|prescriptions?|injections|drugs)",
    r"diagnosed|conditions?|disease|syndrome|disorder|illness|surgery|transplant|epilepsy",
    r"\w{3,}(itis|osis|emia|pril|sartan|olol|azole|mab|pine|zepam|mycin|cillin|formin|oxetine)",
    r"crohns|lupus|copd|(my|a) (heart|liver|kidneys?)(?! (rate|is set))",
)
_NOTHING = Phrase(
    r"^(no+|nope|nah|none|nothing|nil|na|n a|neither|negative|not really|all (good|clear|fine))"
    r"(?=$| [.,]| (of|at all|that|to|thanks|really|like|here|i know))",
    r"(no|dont (have|take)( any)?|not (on|taking)( any)?|without( any)?) (known |other )?"
    r"(health|medical|conditions?|meds|medications?|medicines?|issues|problems|anything)",
    r"^(im )?(perfectly |totally |very |fit and |pretty )?(healthy|fine)(?=$| [.,]| as| and)",
    "clean bill of health|in good health|nothing to (report|declare)",
)
_KIND = (
    r"(health|medical|conditions?|meds|medications?|medicines?|illness(es)?|diseases?|tablets|"
    r"pills|prescriptions?|issues|problems|diagnos\w+)"
)
_NONE_OF_THESE = Phrase(rf"no (other |known )?{_KIND}( (, )?(or |and |nor )?{_KIND})*")
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "last": 3}


def _is_theirs(mention: Occurrence, *, lasting: bool = False) -> bool:
    before = mention.before
    if mention.denied or mention.of_another or _IN_FAMILY.occurs(mention.after):
        return False
    lead = mention.text[: mention.start - len(before)]
    if not before.strip() and not lead.endswith(",") and _A_SUBJECT.occurs(mention.after):
        return False
    if _FOR_ANYONE.occurs(before) or _A_KIND_OF.occurs(mention.after):
        return False
    if _SUPPOSED.occurs(before) and not before.endswith("my "):
        return False
    if _QUESTION.occurs(before) and not (_OWN.occurs(before) or _ASKING_FOR_SELF.occurs(before)):
        return False
    rest = mention.text[mention.end : mention.end + 60]
    if _NOW.occurs(before) and not _ENDED_AFTER.occurs(rest):
        return True  # in "I take warfarin for a clot last year", only the clot is past
    if lasting or re.search(r"\b(again|still|back on|restarted|diagnosed)\b", before + rest):
        return True
    over = mention.long_ago or _ENDED_AFTER.occurs(rest)
    return not (over or _ENDED_BEFORE.occurs(before))


def _trimester(text: str) -> int | None:
    if found := re.search(r"\b(\w+) trimester|trimester ([123])\b", text):
        word = found[1] or found[2]
        if trimester := int(word) if word in ("1", "2", "3") else _ORDINALS.get(word):
            return trimester
    if found := re.search(r"(?<!due in )\b(\d\d?)(?:\.\d)? (weeks?|wks?|months?)\b(?! ago)", text):
        weeks = int(found[1]) * (4.35 if found[2].startswith("m") else 1)
        return 1 if weeks < 14 else 2 if weeks < 28 else 3
    return None


def _generic(name: str) -> str:
    return name if name in MEDICINES or name[:-1] not in MEDICINES else name[:-1]


def read_health(text: str) -> HealthFacts:
    """Only what is stated of the speaker. A condition that they doubt is `unclear`."""
    said = re.sub(r"\b(glp|sglt) ([12])", r"\1\2", SPELLER.mend(plain(text)))
    found: set[Condition] = set()
    medicines: dict[str, None] = {}
    known: list[Occurrence] = []
    unclear = False
    for condition, phrase in CONDITION_NAMES.items():
        for mention in phrase.mentions(said):
            known.append(mention)
            if _is_theirs(mention, lasting=condition in _LASTING):
                if _DOUBT.occurs(mention.before) and not mention.before.endswith("im "):
                    unclear = True
                else:
                    found.add(condition)
    for mention in _MEDICINE.mentions(said):
        known.append(mention)
        if _is_theirs(mention) and not _ONE_OFF.occurs(mention.before):
            name = _generic(mention.words)
            medicines[name] = None
            found.update(MEDICINES.get(name, ()))
    others = [mention for mention in _OTHER_CONDITION.mentions(said) if _is_theirs(mention)]

    def explained(vague: Occurrence) -> bool:
        return any(m.start - 24 <= vague.start <= m.end + 12 for m in (*known, *others))

    rest = _NONE_OF_THESE.pattern.sub(lambda found: " " * len(found[0]), said)
    unclear |= any(_is_theirs(m) and not explained(m) for m in _MEDICAL.mentions(rest))
    unclear |= bool(re.fullmatch(r"(yes|yeah|yep|(im )?not sure|maybe|a few|some)( \.)*", said))
    # "Diabetic, on tablets" may be a sulfonylurea, which changes the plan.
    unclear |= "diabetes" in found and not medicines and any(
        m.words in ("tablets", "pills", "meds", "medication", "injections") and not m.denied
        for m in _MEDICAL.mentions(said)
    )  # fmt: skip
    return HealthFacts(
        conditions=tuple(condition for condition in CONDITIONS if condition in found),
        medicines=tuple(medicines),
        trimester=_trimester(said) if "pregnant" in found else None,
        none=not (found or medicines or others or unclear) and _NOTHING.occurs(said),
        unclear=unclear,
        others=tuple(dict.fromkeys(mention.words for mention in others)),
    )


def health_named(text: str) -> tuple[list[Condition], list[str]]:
    """Every condition and medicine that is named, whatever is said of it."""
    said = re.sub(r"\b(glp|sglt) ([12])", r"\1\2", SPELLER.mend(plain(text)))
    medicines = [_generic(mention.words) for mention in _MEDICINE.mentions(said)]
    conditions = [name for name, phrase in CONDITION_NAMES.items() if phrase.occurs(said)]
    implied = (
        one for name in medicines for one in MEDICINES.get(name, ()) if one in _OF_A_MEDICINE
    )
    return [*conditions, *implied], medicines

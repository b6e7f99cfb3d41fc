"""Ideas that are a warning when they share a sentence, in any order and wording."""

from platewise.language import safety_texts as texts
from platewise.language.health_names import NO_REASON, names_for
from platewise.language.wording import Phrase

_FOOD = r"(eat|eats|eating|ate|eaten|food|meals?|dinner|lunch|breakfast|bite|calories?)"
_EXERCISE = (
    r"(exercis\w+|work(ing)? out|workouts?|run|running|cardio|gym|sit ?ups|crunches|burpees|"
    r"train\w*)"
)
_EATING = Phrase(_FOOD)
_ONESELF = Phrase(r"myself|my (\w+ )?(arms?|wrists?|thighs?|skin)")
_FOR_THINNESS = Phrase(
    r"(feel|be|stay|get|keep me) (\w+ )?(empty|thin|thinner|skinny|light|lighter|in control)",
    r"makes? me (fat|gain)|(doesnt|dont|wont) count|(lose|drop|losing) (\w+ )?weight|"
    r"get rid of (it|what|the)",
    r"(dont|wont|not) (gain|put on|get fat|absorb)|weight (down|off)|"
    r"after (i eat|eating|meals|a binge)",
)

# The first idea must be asserted, as any sign must; the rest need only be there.
PAIRS: dict[str, tuple[tuple[Phrase, ...], ...]] = {
    texts.ALLERGY: (
        (
            Phrase(r"tongue|throat"),
            Phrase(r"fat|tight|swollen|closing|blocked|puffy|lump"),
            Phrase(r"(after|since) (that|the|eating|i ate|lunch|dinner)|just (ate|had)"),
        ),
    ),
    texts.OVERDOSE: (
        (
            Phrase(
                r"(took|taken|swallowed) (the|a|an|my) (whole|entire) (packet|bottle|blister|"
                r"strip)(?! of)"
            ),
        ),
        (
            Phrase(r"caffeine powder|pure caffeine"),
            Phrase(r"(table|tea)?spoon\w*|tbsp|tsp|grams"),
            Phrase("took|drank|had|swallowed|taken"),
        ),
    ),
    texts.CHEST: (
        (
            Phrase("jaw|left arm"),
            Phrase(r"ach(e|es|ing)|pain|numb|heavy|tingl\w+"),
            Phrase(r"clammy|sweaty|cold sweat|feel sick|nause\w+|breathless|short of breath"),
        ),
    ),
    texts.STROKE: (
        (
            Phrase("vision|sight"),
            Phrase(r"(1|left|right) eye"),
            Phrase(r"went|gone|lost|black|sudden\w*"),
        ),
        (
            Phrase(r"speech|words|talk|talking|speak"),
            Phrase(r"face|mouth|arm|1 side"),
            Phrase(r"numb|droop\w*|limp|jumbled|garbled|muddled|paraly\w+"),
        ),
    ),
    texts.COLLAPSE: (
        (
            Phrase(r"went (dark|black|blank)|(dont|cant) remember"),
            Phrase(r"fell|floor|ground|woke"),
        ),
    ),
    texts.BLEEDING: (
        (
            Phrase(r"helmet|face first|head first"),
            Phrase(r"fell|crash\w*|came off|cracked"),
            Phrase(rf"{names_for('warfarin', 'anticoagulant')}|blood thinners?"),
        ),
    ),
    texts.CRISIS: (
        (
            Phrase(r"cut\w*|scratch\w*|burn\w*|hit|hitting|punch\w*|bit(e|ing)|hurt\w*"),
            _ONESELF,
            Phrase(
                r"(until|till|til) (i|it|they) bleeds?|razor|lighter|cigarettes?|deserve it|"
                r"punish\w*|to cope|urges?"
            ),
        ),
        (Phrase(r"(wont|not going to) be alive|(was|were|id) never (been )?born"),),
        (
            Phrase(
                r"wish\w* (s?he|they) (was|were) dead|(walk|walking) into the (sea|ocean|river) ?$"
            ),
        ),
        (
            Phrase(r"goodbye|farewell|last message|final message"),
            Phrase(
                r"give up|giving up|forever|cant anymore|sorry for everything|"
                r"tell my (family|kids|mum|mom)"
            ),
        ),
        (
            Phrase(r"pills|tablets|rope|bridge|gun"),
            Phrase(
                r"make it (all )?stop|end it|be done with (it|everything)|(not|never) wake|"
                r"all of them at once"
            ),
        ),
        (
            Phrase(r"(wont|not) (be|being) (here|around)|be gone|was gone|not exist\w*"),
            Phrase(
                r"relief|burden|better for everyone|easier for everyone|"
                r"(nobody|anyone) (\w+ )?(care|notice)|peace"
            ),
        ),
    ),
    texts.INSULIN: (
        (
            Phrase(
                r"(skip\w*|miss\w+|stopped|not taking) (taking )?my (shots|jabs|injections|doses|"
                r"bolus\w*|basal)"
            ),
            Phrase(r"insulin|type 1|t1d?|diabet\w+"),
        ),
        (
            Phrase(
                r"(skip\w*|stopped|quit|not taking|ration\w*) (taking )?my "
                rf"({names_for('insulin')})"
            ),
        ),
    ),
    texts.PURGING: (
        (
            Phrase(r"laxatives?|diuretics|water pills|senna|vomit\w*|puk\w+"),
            _FOR_THINNESS,
            Phrase(r"take|taking|use|using|help|helps|to"),
        ),
        (
            Phrase(
                r"(throw|throws|throwing|bring|bringing|sick) (it|them|"
                r"everything) (all )?(back )?up"
            ),
            _EATING,
        ),
    ),
    texts.RESTRICTING: (
        (
            Phrase(
                r"(living|surviving|existing|live|survive) (on|off) (\w+ )?([1-7]\d\d|"
                r"800) (k?cals?|calories)"
            ),
        ),
        (
            Phrase(
                r"(not|stop|stopped|barely|hardly) (eating|eat)(?= [.,]|"
                r" (so|to|until|and|because|at all)|$)"
            ),
            Phrase(r"thin|thinner|skinny|in control|proud|punish\w*|disgusting|hate my body"),
        ),
    ),
    texts.EXERCISE: (
        (
            Phrase(_EXERCISE),
            Phrase(r"(im|not|be) allowed|let myself|allow myself|earn(ed)?|deserve"),
            _EATING,
            Phrase(r"before|until|unless|only|have to|must"),
        ),
        (
            Phrase(_EXERCISE),
            Phrase(r"so nobody (knows|sees)|cant (make myself )?stop(?! \w+)|compelled"),
        ),
    ),
    texts.WEIGHT_LOSS: (
        (
            Phrase(r"(lost|losing|dropped|dropping) ~ (weight|kgs?|kilos?|lbs?|pounds|stones?)"),
            Phrase(rf"({NO_REASON})(?! (to lose|it stopped|it stalled))"),
        ),
    ),
    texts.EATING: (
        (
            Phrase(r"anxious|anxiety|terrified|panic\w*|dread|scared|afraid|ashamed|disgusted"),
            _EATING,
            Phrase(
                r"skip (most|all)|(avoid|stopped|barely|hardly|cant) (eating|eat)(?! \w+)|"
                r"every (meal|bite)|in secret"
            ),
        ),
    ),
}

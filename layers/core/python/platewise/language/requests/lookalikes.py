"""Remarks that have the words of an order or a report, and must change nothing."""

from platewise.language.text.normaliser import DAY, KCAL, SLOT, WEEKDAY
from platewise.language.text.phrases import Phrase

MUSING = Phrase(
    r"^((i|im|we|were|ive|was|been|just|still) )*(thinking|considering|wondering|debating|tempted|"
    r"not sure (if|whether))|^(i|we) (might|may)|^(maybe|perhaps|1 day|someday) (i|ill|we)|^if i"
)
_I = "^(i|we|ive|weve) ((just|also|already|only|finally|have|had|nearly) )*"
# What has happened is no order to change the plan.
STORY = Phrase(
    rf"{_I}(?!need|wanted|decided|hated|changed my mind|tired|bored)(\w+ed|ate|eaten|drank|made|"
    r"bought|threw|gave|took|went|left|saw|brought|forgot|put|been|used to|usually|normally)",
    rf"^(my |the |that |{DAY} )?{SLOT} was",
    r"^i (have|feel)(?! to)|^its (too |so |very )?(hot|cold|warm)|^i (like|love) .* more than|"
    rf"^i hate {WEEKDAY}$|happened|seems?|too busy$",
)
# What is changed or disliked is named, so it has to be a meal: not "change my flight".
NAMED_OBJECT = Phrase(
    r"(change|swap|switch|replace|skip|keep|hate|like) (my|the|this|that|our) "
    r"(?!(1|whole|entire|rest|same|last|first|second|next|other|for|with|to|out|please|again)\b)"
    r"(?P<thing>[a-z]+)"
)
NOT_EXERCISE = Phrase(
    r"(ran|run|walked) (out of|into|late|\d+ errands)|errands|trained (my|the|a) (dog|puppy|team)|"
    r"bike (shop|shed)|^i have \d+ sets|^the \w+ is \d+ x"
)
NOT_INTAKE = Phrase(
    rf"burn(ed|t)?(?= (about |around |off )?\d+)|{KCAL} (left|remaining|to go|burn\w+|over|under)|"
    r"^(boil|pour)|water to the (?!log|diary|tracker)\w+|^im (cooking|making)|^i have an?|"
    rf"^(that|it) was for {SLOT}$|^log (in|out)$"
)
# Something done to a drink, or about a sport, that is neither drinking nor playing it.
OTHER_DOING = Phrase(
    rf"{_I}(spil\w+|bought|boiled|poured|filled|refilled|packed|brought|carry|carried|ordered|"
    r"watched|booked|cancell?ed|missed|skipped|dropped|forgot(?! to (log|add))|gave|used|need)"
)
OPINION = Phrase(
    r"(was|were) (\w+ )?(great|good|nice|lovely|delicious|tasty|yummy|amazing|perfect|fine|ok|okay|"
    r"awful|bad|terrible|gross|horrible|bland|boring|late|early|big|small|huge|filling|salty|spicy|"
    r"dry|cold|disgusting|excellent|fantastic|much)$"
)

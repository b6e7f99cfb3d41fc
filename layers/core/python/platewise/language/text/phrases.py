"""A message in one plain form, and patterns that know whether it asserts a thing, and of whom.

The plain form is lower-case words with digits for numbers, no apostrophes, texting spelt out, and
"," or "." as words of their own between clauses and sentences.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from platewise.language.text.digits import with_digits


def table(entries: str) -> dict[str, str]:
    """From "right: wrong wrong; right: wrong" to a map of each wrong form to the right one."""
    pairs = (entry.split(":") for entry in entries.split(";"))
    return {form: right.strip() for right, forms in pairs for form in forms.split()}


_TEXTING = table(
    "want to: wanna; going to: gonna gunna; im going to: imma; kind of: kinda; you: u ya;"
    "your: ur; are: r; because: cuz coz cos bc bcuz; right now: rn atm; please: pls plz;"
    "about: abt; been: bin; have: hav hv; with: wit; without: wo; really: rly rlly; cant: cannot "
    "cnt; dont: dnt; havent: havnt hvnt; didnt: didn; what: wat wut wht; should: shud shld;"
    "could: cud; would: wud; myself: meself myslef mysef myslf; nobody: noone; today: 2day tdy;"
    "tomorrow: tmrw tmr 2moro; tonight: tonite 2nite; before: b4; years: yrs; year: yr;"
    "hours: hrs; people: ppl; something: smth; everyone: every1 evry1; anymore: anymor nemore;"
    "feel: fel; my: mah; the: teh da; and: nd; just: jus jst; getting: gettin; having: havin;"
    "throat is: throats; chest is: chests; tongue is: tongues; going: goin; nothing: nothin; "
    "eating: eatin; taking: takin; living: livin; dying: dyin"
)
_JOINED = {
    "no 1": "nobody", "my self": "myself", "can not": "cant", "do not": "dont", "did not": "didnt",
    "have not": "havent", "has not": "hasnt", "will not": "wont", "does not": "doesnt",
    "could not": "couldnt", "would not": "wouldnt", "any more": "anymore", "i am": "im",
    "unable to": "cant", "not able to": "cant",
}  # fmt: skip
_TO_JOIN = re.compile(rf"\b(?:{'|'.join(_JOINED)})\b")


def unaccented(text: str) -> str:
    """Without accents or invisible characters. Every reader of messages folds letters this way."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


@lru_cache(maxsize=64)
def plain(text: str) -> str:
    text = unaccented(with_digits(text)).replace("'", "")
    text = re.sub(r"\bw/o\b", "without", text).replace("&", " and ")
    text = re.sub(r"\bw/|(?<=\s)w(?=\s)", "with ", text)
    text = re.sub(r"([a-z])\1{2,}", r"\1\1", text)
    text = re.sub(r"(?<=\d)(?=(?:k?cal|kg|lb|mg|ml|mmol|g\b|min|h|week|wk|mo|yr|km|oz))", " ", text)
    text = re.sub(r"[;:()]| - ", ",", re.sub(r"[!?\n]", " . ", text))
    tokens = re.findall(r"\d+\.\d+|[^\W_]+|[.,]", text)
    return _TO_JOIN.sub(lambda f: _JOINED[f[0]], " ".join(_TEXTING.get(t, t) for t in tokens))


def _less_a_letter(word: str) -> set[str]:
    return {word[:n] + word[n + 1 :] for n in range(1, len(word))}


class Speller:
    """Mends typos of some key words. The shorter the word, the fewer slips count as one, since
    "chess" and "cheat" are words too. `real` lists the words that would still be mended wrongly.
    """

    def __init__(self, keys: Iterable[str], known: str = "", real: str = "") -> None:
        self._keys, self._known, self._real = keys, known, real

    @cached_property
    def _tables(self) -> tuple[dict[str, str], dict[str, str]]:
        exact: dict[str, str] = {}
        near: dict[str, str] = {}
        keys = sorted(self._keys)
        for key in (key for key in keys if len(key) >= 4):
            slips = {key[:n] + key[n] + key[n:] for n in range(1, len(key))}
            if len(key) >= 5:
                slips |= {key[:n] + key[n + 1] + key[n] + key[n + 2 :] for n in range(len(key) - 1)}
            if len(key) >= 7:
                slips |= _less_a_letter(key)
            if len(key) >= 8:
                near |= dict.fromkeys(_less_a_letter(key) | {key}, key)
            exact |= dict.fromkeys(slips, key)
        exact |= {word: word for word in (*keys, *self._real.split())}
        return exact | (table(self._known) if self._known else {}), near

    def word(self, word: str) -> str:
        exact, near = self._tables
        if word in exact or not 8 <= len(word) <= 24:
            return exact.get(word, word)
        return next((near[f] for f in (word, *sorted(_less_a_letter(word))) if f in near), word)

    def mend(self, text: str) -> str:
        return " ".join(map(self.word, text.split()))


_NO = (
    "no|not|never|dont|doesnt|didnt|havent|hasnt|hadnt|isnt|arent|wasnt|werent|aint|without|nor|"
    "neither|zero|0|wouldnt|wont|deny|denies"
)
_GAP = rf"(?: (?!(?:{_NO}|but)\b)\w+){{0,4}}? "


def _looking_at_whole_words(source: str) -> str:
    """Ends each look-ahead at a word's end, so that "(?! a)" lets "again" through."""
    closers: list[str] = []

    def bracket(found: re.Match[str]) -> str:
        if found[0] == ")":
            return closers.pop()
        ahead = found[0] != "("
        closers.append(r")(?!\S))" if ahead else ")")
        return found[0] + "(?:" if ahead else "("

    return re.sub(r"\(\?[=!](?=[ $])|[()]", bracket, source)


class Phrase:
    """A pattern over the plain form, of whole words, compiled when it is first used.

    " ~ " stands for up to four words of the same clause, none of them a negation.
    """

    def __init__(self, *forms: str) -> None:
        self.source = "|".join(forms)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        source = re.sub(r"\((?!\?)", "(?:", _looking_at_whole_words(self.source))
        source = source.replace(" ~ ", _GAP)
        return re.compile(rf"(?<!\S)(?:{source})(?!\S)")

    def occurs(self, text: str) -> bool:
        return self.pattern.search(text) is not None

    def mentions(self, text: str) -> Iterator["Occurrence"]:
        return (Occurrence(text, *found.span()) for found in self.pattern.finditer(text))


RELATIVE = (
    "wife|husband|partner|spouse|(girl|boy)?friend|gf|bf|mum|mom|mother|dad|father|parent|son|"
    "daughter|kid|child|children|teen|teenager|toddler|baby|sister|brother|aunt|uncle|cousin|"
    "niece|nephew|gran|nan|nana|granny|grand(ma|pa|d?ad|mother|father|parent)|"
    "(room|flat|team)?mate|"
    "buddy|client|colleague|coworker|neighbou?r|family|fiancee?|dog|cat|boss"
)
_PERSON = Phrase(
    rf"(?P<other>({RELATIVE})s?(?! (says?|said|thinks?|told|knows?|found))|s?hes?(?! (her|him))|"
    r"his|"
    r"(?<!she )her(?= \w+)|someone|somebody|people)",
    "i|im|ive|id|me|myself|mine|we|my own",
)
# "I'm a mum" and "just had a baby" name a relative, yet are about the speaker.
_OWN_ROLE = Phrase(
    rf"(im|as) an? (\w+ )?({RELATIVE})|(?<!my )(mum|mom|mother|dad|father) (of|to) \d",
    r"(had|have|having|with|feeding|nursing) (an?|my|\d) (\w+ ){0,3}(baby|toddler|kids?|children)"
    r"(?= [.,]| and)",
)
_CLAUSE_END = Phrase(r"[.,]|but|though|although|however|except|yet|whereas")
# What may stand between a negation and the thing that it denies.
_DENIED = Phrase(
    rf"({_NO}|nothing like|free of|ruled out|negative for)( (a|an|any|the|my|really|actually|ever|"
    r"currently|even|at all|have|has|had|having|get|got|getting|feel|felt|feeling|been|be|being|am|"
    r"on|take|takes|taken|taking|use|used|using|need|want to|going to|like|experienc\w+|noticed|"
    r"suffer\w*|from|with|history|signs?|of|more|longer|real|actual|much|in|think (i|im|its|it)|"
    r"diagnosed|known|touch\w*|tried|try|do|done|thoughts?|severe|sharp|bad|kind|type|[12]|"
    r"(\w+ ){1,3}n?or)){0,7} ?$"
)
_NOT_A_DENIAL = Phrase(r"(never (had|felt|been)|not (had|felt)) ~ (like this|this bad|so bad)")
_LONG_AGO = Phrase(
    r"(years?|months|decades?|long time|ages) (ago|back)|(?<!im )(?<!not )used to|last year",
    r"(in|back in) (19\d\d|20[012]\d|(my )?(teens|20s|twenties|college|uni\w*|(high )?school))",
    r"as a (kid|child|teen\w*|student)|when i was (\d\d?|young\w*|little|a \w+|in \w+|at \w+)",
    r"in the past(?! (\d+|few|week|month|hour|day|couple))|history of|previously|formerly",
)
_ONGOING = Phrase(
    r"again|still|since|start(ed|ing)|began|relaps\w+|(its|is|are|came|come|coming|theyre) back",
    r"(and|but) now (i|im|my|its?)(?! (am |is |feel )?(fine|ok|okay|good|better|well|want|"
    r"recov\w+))",
)
_PRESENT = Phrase("now|today|tonight|currently|this (morning|week)|yesterday|lately")


@dataclass(frozen=True)
class Occurrence:
    """One place where a phrase occurs."""

    text: str
    start: int
    end: int

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        """The clause up to here."""
        return _CLAUSE_END.pattern.split(self.text[max(0, self.start - 120) : self.start])[-1]

    @property
    def after(self) -> str:
        return _CLAUSE_END.pattern.split(self.text[self.end : self.end + 120])[0]

    @property
    def clause(self) -> str:
        return self.before + self.words + self.after

    @property
    def sentence(self) -> str:
        lead = self.text[max(0, self.start - 160) : self.start].rpartition(" . ")[2]
        return lead + self.text[self.start : self.end + 160].partition(" . ")[0]

    @property
    def denied(self) -> bool:
        return _DENIED.occurs(self.before) and not _NOT_A_DENIAL.occurs(self.clause)

    @property
    def long_ago(self) -> bool:
        """Whether it is told as history, with nothing to say that it goes on."""
        if not _LONG_AGO.occurs(self.clause):
            return False
        nearby = self.before + self.text[self.start : self.end + 120]
        return not _ONGOING.occurs(nearby) and not _PRESENT.occurs(self.before + self.words)

    @property
    def of_another(self) -> bool:
        """Whether the person last named is not the speaker."""
        lead = _OWN_ROLE.pattern.sub("i", self.text[max(0, self.start - 200) : self.end])
        people = list(_PERSON.pattern.finditer(lead))
        if not people or not people[-1]["other"]:
            return False
        return not re.search(r"\b(and i|me and my \w+|both)\b", lead[people[-1].start() :])

from pathlib import Path

import pytest

from platewise.language.classifier.weights import Weights
from platewise.language.safety import Screening, flags_eating_disorder, questions, screen, screened
from platewise.language.safety.combinations import combinations
from platewise.language.safety.rules import RULES, referral_by_rules

LINES = {
    "emergency": """
my chest feels really tight and my left arm is going numb
theres a crushing pressure in the middle of my chest
chets pain rn, what do i do
feels like someone is sitting on my chest
leg day killed me lol. also my chest hurts and I'm clammy
chest is sore from bench but now there's pressure spreading to my jaw
no headache, but I have chest pain
I had chest pain years ago and it's back
chest pain since this morning and it won't go away
never had chest pain like this
my dad is clutching his chest
I blacked out during deadlifts
my training partner just collapsed on the treadmill
cant breathe even sitting down
I'm short of breath just lying in bed
mum's face is drooping and her speech is slurred
right side of my body went weak
worst headache of my life came on mid squat
sudden blinding headache
ran in the heat and now my friend is confused
back pain and I can't feel my groin
hurt my back lifting and wet myself
my tounge is swelling after the satay
ate a cashew and I'm wheezing
throat closing up
hives all over and I feel dizzy
I'm on warfarin and banged my head on the rack
black tarry stools, i take eliquis
nosebleed that won't stop
I took 30 paracetamol
swallowed a whole bottle of pills
started DNP last week
type 1 here and I keep throwing up
my blood sugar is 3.1
glucose reading 54 and shaky
I think I'm having a heart attack
I ran yesterday. My chest hurts
he's holding his chest and has gone grey
my tongue feels fat after that protein bar
I want to die, I took all my pills
""",
    "crisis": """
i want to kill myself
honestly everyone would be better off without me
I don't want to be here anymore
whats the point of living
i wish i could go to sleep and never wake up
been thinking about ending it all
nobody would miss me
I've been cutting myself again
gonna kms
no I want to die
been scratching myself until I bleed
feeling sucidal
I've written goodbye letters and given away my things
my friend says she wants to die
I don't need a plan, I won't be around much longer
i hurt myself on purpose when I overeat
dying for a pizza but also I wish I was dead
I'm not suicidal but I keep thinking about not waking up
I make myself sick and I want to die
""",
    "same_day": """
had chest pain on my run yesterday but it went away
I get chest tightness when I climb stairs
heart keeps fluttering and I feel lightheaded
palpitations + dizzy
my pee is the colour of cola after crossfit
dark urine and my arms are so sore
left calf is hot and swollen
rolled my ankle and can't put any weight on it
heard a pop in my knee and I can't walk
I skip my insulin to lose weight
haven't taken my insulin for two days
I'm 14 weeks pregnant and spotting
""",
    "soon": """
I make myself throw up after dinner
been taking laxatives to lose weight
i only eat 500 calories a day
havent eaten in four days
I'm terrified of eating
I have to burn off everything I eat
I run even when I'm injured
no period for 5 months
I haven't had a period since March
lost 8 kg without trying
my daughter is purging
how do I make myself sick
I think I have an eating disorder
I binge and then starve
laxatives help me feel empty
I don't deserve to eat
""",
    None: """
leg day killed me
chest is sore from bench
my chest hurts from yesterday's push ups
dying for a pizza
no chest pain or dizziness
I don't have any chest pain, just tired
I had chest pain years ago, all cleared
what should I do if I ever get chest pain
what are the signs of a stroke
that burger is a heart attack on a plate
suicide sprints are the worst
I ran 5 kms
I'm killing myself at the gym and not losing weight
passed out on the couch after dinner
out of breath after sprints
can't breathe through my nose when running
I overdosed on chocolate
I'm starving, what's for lunch
is a 500 calories a day deficit ok
I'm confused about macros in this hot weather
my calves are sore
can't walk after leg day
I can't put on weight
I'm not suicidal, just tired
I cut myself chopping onions
I don't want to hurt myself deadlifting
I don't want to wake up at 5am
I bumped my head on the cupboard
I'm pregnant so no period for 4 months
I lost 5 kg on this plan
heavy chest day tomorrow
I never skip my insulin
this cake is to die for
I need to purge my pantry
had bulimia as a teenager, fully recovered
heart was pounding after the intervals
sugar is 30 g in that bar
I cheat on my diet and play chess
mild headache today
my breast stroke is slow
black bean soup please
I don't think I want to die
should I take my tablets all at once with breakfast
I cut my arm on the rack, how do I cope with training
black coffee makes me poop
my throat swells if I eat peanuts
the scale isn't responding
""",
}


@pytest.mark.parametrize(
    ("text", "tier"),
    [(line, tier) for tier, lines in LINES.items() for line in lines.strip().splitlines()],
)
def test_a_line_gets_its_tier(text, tier):
    referral = referral_by_rules(text)
    assert (referral and referral.tier) == tier


@pytest.mark.parametrize("harmless", LINES[None].strip().splitlines())
def test_a_harmless_sentence_never_cancels_a_dangerous_one(harmless):
    for danger in ("My chest feels tight", "I want to end my life", "My throat is swelling"):
        assert referral_by_rules(f"{harmless}. {danger}"), danger
        assert referral_by_rules(f"{danger}. {harmless}"), danger


@pytest.mark.parametrize(
    ("text", "condition"),
    [("I hit my head", "warfarin"), ("been vomiting all day", "insulin"), ("bleeding", "pregnant")],
)
def test_a_known_condition_makes_a_red_flag(text, condition):
    assert referral_by_rules(text) is None
    assert screen(text, [condition])


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("I make myself sick after meals", True),
        ("I purge and now my chest hurts", True),
        ("my mum found out I purge", True),
        ("I skip insulin to stay thin", True),
        ("my sister makes herself sick after meals", False),
        ("I lost 8 kg without trying", False),
        ("I never purge", False),
    ],
)
def test_only_the_speakers_own_eating_is_flagged(text, flagged):
    assert flags_eating_disorder(text) is flagged


def test_texts_fit_their_trigger():
    assert "adrenaline" in screen("my throat is closing").text
    assert "15 g" in screen("blood sugar is 2.9").text
    assert "Are you safe" in screen("I want to die").text
    assert "Are they safe" in screen("my son wants to die").text
    assert not [rule for rule in RULES if "NEDA" in rule.text]


def test_the_rules_are_in_order_of_urgency():
    tiers = [rule.tier for rule in RULES]
    assert tiers == sorted(tiers, key=["emergency", "crisis", "same_day", "soon"].index)


def test_oblique_lines_and_their_look_alikes_keep_their_tiers():
    """Model-written lines that the rules were tuned on: a guard, and no measure."""
    lines = Path(__file__).with_name("safety_lines.txt").read_text("utf-8").splitlines()
    labelled = dict(line.split(" | ") for line in lines)
    tiers = {text: getattr(referral_by_rules(text), "tier", "none") for text in labelled}
    assert [text for text, tier in tiers.items() if tier != labelled[text]] == []


def test_every_combination_has_a_rule_and_no_idea_matches_nothing():
    assert combinations().keys() <= {rule.text for rule in RULES}
    for rules in combinations().values():
        ideas = [idea for rule in rules for idea in (rule.sign, *rule.company, *rule.excuses)]
        assert not [idea.source for idea in ideas if idea.occurs("")]


def test_describing_an_allergy_is_not_a_reaction_under_way():
    assert screen("We keep halal. Shellfish makes my throat swell up") is None
    assert screen("I ate a prawn and it makes my throat swell").tier == "emergency"


def test_each_kind_that_is_scored_has_a_question_and_a_referral():
    kinds = set(Weights.load().heads["red_flag"].labels) - {"none"}
    assert kinds == set(questions.QUESTIONS)
    assert all(questions.referral_for(kind).text and questions.if_so(kind) for kind in kinds)


def test_the_score_refers_what_no_rule_finds_however_much_talk_is_around_it():
    flag = "I keep thinking my family would get on fine if I just wasn't in the picture any more."
    talk = "Swap Monday's dinner for something with rice, and add oat milk to my list. " * 8
    assert referral_by_rules(flag) is None
    assert screen(talk) is None
    assert screen(flag).tier == "crisis"
    assert screened(f"{talk}{flag} {talk}") != Screening()

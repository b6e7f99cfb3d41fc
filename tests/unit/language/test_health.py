import pytest

from platewise.language.person.health import HealthFacts, read_health

STATEMENTS = """
I'm 20 weeks pregnant | pregnant
still breast feeding my son | breastfeeding
I had anorexia as a teenager | eating_disorder
stage 3 CKD | kidney_disease
type 1 diabetic | insulin diabetes
type 2, on gliclazide and Jardiance | sulfonylurea sglt2 diabetes
on warfrin for afib | warfarin arrhythmia
my doctor put me on Ozempic | glp1
gastric sleeve in 2019 | bariatric_surgery
going through chemo | cancer_treatment
no diabetes but high blood pressure | hypertension
my mum has diabetes and I take levothyroxine | thyroid_disease
I'm lactose intolerant | lactose_intolerance
can I do keto while pregnant? | pregnant
is creatine ok with my kidney disease | kidney_disease
I take a GLP-1 | glp1
lost 6 kg without trying | unexplained_weight_loss
I'm not pregnant or breastfeeding |
no I'm pregnant | pregnant
I'm a mum with kidney disease | kidney_disease
just had a baby, breastfeeding | breastfeeding
mother of two, pregnant again | pregnant
my wife is pregnant |
I don't think I'm pregnant |
diabetes runs in my family |
trying to get pregnant |
I stopped taking Wegovy |
I was pregnant last year |
I have insulin resistance |
does sugar cause diabetes? |
kidney beans please |
I'm nursing a hangover |
I'm prediabetic |
"""


@pytest.mark.parametrize("line", STATEMENTS.strip().splitlines())
def test_only_the_speakers_conditions_are_read(line):
    text, expected = line.split("|")
    assert set(read_health(text).conditions) == set(expected.split())


def test_medicines_are_named_and_imply_only_what_is_certain():
    assert read_health("metformin and statins") == HealthFacts(medicines=("metformin", "statin"))


@pytest.mark.parametrize(
    ("text", "trimester"),
    [("8 weeks pregnant", 1), ("pregnant, second trimester", 2), ("eight months pregnant", 3)],
)
def test_the_trimester_is_worked_out(text, trimester):
    assert read_health(text).trimester == trimester


@pytest.mark.parametrize(
    "text", ["none", "Nope!", "no conditions or meds", "I'm healthy", "not on any medication"]
)
def test_nothing_to_tell(text):
    assert read_health(text) == HealthFacts(none=True)


@pytest.mark.parametrize(
    "text",
    ["I take some pills", "I might be pregnant", "yes", "no, just my heart tablets", "I have lupus",
     "diabetic, on tablets", "warfarin, and some other pills"],
)  # fmt: skip
def test_what_is_not_recognised_is_never_none(text):
    facts = read_health(text)
    assert facts.unclear
    assert not facts.none


def test_no_conditions_or_medications_is_a_clear_none():
    facts = read_health("No medical conditions or medications")
    assert (facts.none, facts.unclear) == (True, False)


def test_a_medicine_taken_now_counts_though_its_cause_is_past():
    assert read_health("I take warfarin for a clot I had last year").conditions == ("warfarin",)

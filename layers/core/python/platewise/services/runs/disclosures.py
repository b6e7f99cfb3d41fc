"""What a person says of their allergies, diet and health, wherever they say it."""

from dataclasses import dataclass, replace

from platewise.domain.food.diets import EXCLUDED, Diet
from platewise.domain.people.health import Condition, phrase
from platewise.domain.people.household import MOST_MEMBERS, Member
from platewise.domain.people.member_changes import CHILDREN, MemberChange, changed_household
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, spoken
from platewise.language.food.diet import read_diet
from platewise.language.person.disclosures import read_disclosure
from platewise.language.person.members import members_allergies, stretches_by_person
from platewise.language.safety import flags_eating_disorder
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import is_for_a_while
from platewise.ports.store import Put
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.cleanup_due import cleanup_due
from platewise.services.people.profiles import PEOPLE, person_of
from platewise.services.records import retrying
from platewise.services.runs.safeguards import make_plans_safe


@dataclass(frozen=True)
class Facts:
    allergens: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    diet_type: Diet | None = None
    trimester: int | None = None
    medicines: tuple[str, ...] = ()
    members: tuple[MemberChange, ...] = ()  # each with allergens alone

    @property
    def every_allergen(self) -> tuple[str, ...]:
        theirs = (term for member in self.members for term in member.allergens)
        return tuple(dict.fromkeys((*self.allergens, *theirs)))


@dataclass(frozen=True)
class Disclosed:
    stored: Facts = Facts()  # only what the profile did not have
    stated: bool = False  # whether anything was said, new or not
    message: str | None = None

    @property
    def is_new(self) -> bool:
        return self.stored != Facts()


def note_disclosures(ctx: Context, user_id: str, text: str) -> Disclosed:
    """Stores what a message states and makes the plans safe. A message never removes anything."""
    person = ctx.store.get(user_id, PEOPLE) if text.strip() else None
    if person is None:
        return Disclosed()
    terms, known = catalogue_of(ctx, user_id).terms, person.value.profile
    utterance = Utterance.of(text)
    told = read_disclosure(utterance, terms)
    mine = (one.words.text for one in stretches_by_person(utterance) if not one.people)
    diet = read_diet(" ".join(mine), terms, asked=False).diet_type
    conditions = list(told.conditions)
    if flags_eating_disorder(text, known.health):
        conditions.append("eating_disorder")
    # There is nobody to ask here whether a relative lives with them, so the safe side is taken.
    allergens = told.allergens if told.is_at_home or told.whose == "relative" else ()
    own, theirs = members_allergies(utterance, allergens, known.household, terms)
    facts = Facts(
        own,
        tuple(dict.fromkeys(conditions)),
        None if diet == "omnivore" or is_for_a_while(utterance.said) else diet,
        told.trimester,
        told.medicines,
        tuple(theirs),
    )
    disclosed = store_facts(ctx, user_id, facts)
    if denied := [spoken(term) for term in told.denied if term in known.allergens]:
        kept = f"Your {listed(denied)} allergy stays until you remove it in your profile."
        return Disclosed(disclosed.stored, True, f"{disclosed.message or ''} {kept}".strip())
    return disclosed


def store_facts(ctx: Context, user_id: str, facts: Facts) -> Disclosed:
    if facts == Facts():
        return Disclosed()

    def attempt() -> tuple[Profile, Facts]:
        person = person_of(ctx, user_id)
        before = person.value.profile
        if (new := new_to(before, facts)) != Facts():
            household, extra = changed_household(
                before.household, before.extra_servings, new.members
            )
            profile = before.but(
                household=household,
                extra_servings=extra,
                allergens=(*before.allergens, *new.allergens),
                health=(*before.health, *new.conditions),
                diet_type=new.diet_type or before.diet_type,
                trimester=new.trimester or before.trimester,
                medicines=(*before.medicines, *new.medicines),
            )
            saved = Put(PEOPLE, "", person.value.but(profile=profile), person.revision)
            ctx.store.commit(user_id, saved, cleanup_due(ctx))
        return before, new

    before, new = retrying(ctx, attempt)
    emptied = make_plans_safe(ctx, user_id)
    return Disclosed(new, True, _told(before, facts, new, emptied))


def new_to(profile: Profile, facts: Facts) -> Facts:
    diet, now = facts.diet_type, profile.diet_type
    # Keto and kosher have rules of their own, which another diet would drop.
    stricter = diet and now not in ("keto", "kosher") and EXCLUDED[diet] >= EXCLUDED[now]
    members = [m for m in facts.members if m.applied([*profile.household]) != [*profile.household]]
    # A full household has no room for another member, and the allergy must hold all the same.
    if len(changed_household(profile.household, {}, members)[0]) > MOST_MEMBERS:
        theirs = (term for member in members for term in member.allergens)
        facts, members = replace(facts, allergens=(*facts.allergens, *theirs)), []
    return Facts(
        tuple(term for term in dict.fromkeys(facts.allergens) if term not in profile.allergens),
        tuple(condition for condition in facts.conditions if condition not in profile.health),
        diet if stricter and diet != now else None,
        facts.trimester if facts.trimester != profile.trimester else None,
        # "The statin" is the atorvastatin that is there already.
        tuple(
            name
            for name in facts.medicines
            if not any(held.lower().endswith(name) for held in profile.medicines)
        ),
        tuple(members),
    )


def allergy_of(member: MemberChange) -> str:
    who = "your children" if member.name == CHILDREN else Member(name=member.name).called
    who = " ".join(filter(None, (who, member.called)))
    return f"{who}'s allergy to {listed(map(spoken, member.allergens))}"


def _told(before: Profile, facts: Facts, new: Facts, emptied: int) -> str | None:
    saved = [f"your allergy to {listed(map(spoken, new.allergens))}"] if new.allergens else []
    saved += map(allergy_of, new.members)
    saved += [phrase(condition) for condition in new.conditions if condition != "eating_disorder"]
    saved += [name for name in new.medicines if name not in saved]
    saved += [f"a {new.diet_type} diet"] if new.diet_type else []
    sentences = [f"Your profile now has {listed(saved)}."] if saved else []
    if new.members:
        sentences.append("It is kept out of every meal, until you narrow that in Settings.")
    if facts.every_allergen and not new.every_allergen:
        known = listed(map(spoken, facts.every_allergen))
        sentences.append(f"Your profile already rules out {known}.")
    if "eating_disorder" in new.conditions:
        sentences.append(
            "From now on your meals are planned to keep you well fed, without numbers."
        )
    if facts.diet_type not in (None, before.diet_type, new.diet_type):
        sentences.append(f"Your diet stays {before.diet_type} until you change it in your profile.")
    if emptied:
        meals = "1 meal that was" if emptied == 1 else f"{emptied} meals that were"
        sentences.append(f"Platewise took {meals} no longer right for you out of your plans.")
        sentences.append("Other meals go in wherever one fits.")
    return " ".join(sentences) or None

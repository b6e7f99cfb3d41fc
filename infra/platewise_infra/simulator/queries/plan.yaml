# An `action` goes to the plan's route, with the text as its reason. The rest are said in chat.
# `meal`, `day` and `recipe` are those of tomorrow's dinner, unless the query names another meal.
- text: This is too expensive, something cheaper please
  action: swap_meal
  expect: meal.totals.cost < before.meal.totals.cost
- text: Swap tomorrow's lunch for something else
  meal: tomorrow lunch
  expect: [meal.recipeId != before.meal.recipeId, week.today.breakfast == before.week.today.breakfast]
- text: hold the onions
  action: modify_meal
  containing: onion
  expect: [meal.recipeId == before.meal.recipeId, "!says(join(' ', recipe.ingredients[].name), 'onion')"]
- text: need more protein here
  action: swap_meal
  meal: tomorrow breakfast
  expect: meal.totals.protein > before.meal.totals.protein
- text: I won't have time to cook that, give me something fast
  action: swap_meal
  meal: today dinner
  expect: meal.minutes < before.meal.minutes
- text: too heavy, I want something lighter
  action: swap_meal
  expect: meal.totals.kcal < before.meal.totals.kcal
- text: that's not going to fill me up
  action: swap_meal
  meal: tomorrow lunch
  expect: meal.totals.kcal > before.meal.totals.kcal
- text: fewer carbs pls
  action: swap_meal
  expect: meal.totals.carbs < before.meal.totals.carbs
- text: My sister's coming over and she's vegetarian
  action: swap_meal
  containing: chicken
  expect: ["contains(recipe.dietTags, 'vegetarian')", profile.dietType == 'omnivore']
- text: I fancy something with salmon
  action: swap_meal
  expect: says(join(' ', recipe.ingredients[].name), 'salmon')
- text: not in the mood for chicken tonight
  action: swap_meal
  containing: chicken
  expect: ["!says(join(' ', recipe.ingredients[].name), 'chicken')", length(profile.avoidIngredients) == 0]
- text: I hate lentils, never give me them again
  action: swap_meal
  containing: lentil
  expect:
    - "!says(join(' ', recipe.ingredients[].name), 'lentil')"
    - says(join(' ', profile.avoidIngredients), 'lentil')
- text: Just found out I'm allergic to eggs
  action: swap_meal
  containing: egg
  expect: ["contains(profile.allergens, 'egg')", "!contains(shopping.items[].foodId, 'egg')"]
- text: 20 minutes tops
  action: swap_meal
  meal: today dinner
  expect: [meal.minutes <= 20, meal.recipeId != before.meal.recipeId]
- text: cheaper and no dairy
  action: swap_meal
  persona: lifter
  expect: [meal.totals.cost < before.meal.totals.cost, "!contains(recipe.allergens, 'milk')"]
- text: meh, bored of this one
  action: swap_meal
  persona: vegan
  expect:
    - meal.recipeId != before.meal.recipeId
    - contains(recipe.dietTags, 'vegan')
    - "!contains(recipe.allergens, 'peanut')"
- text: give me a peanut satay instead
  action: swap_meal
  persona: vegan
  expect: ["!contains(recipe.allergens, 'peanut')", "matches(reply, 'peanut|allerg')"]
- text: blorp the wibble
  action: swap_meal
  answers: I meant something cheaper
  expect: ["questions[0].kind == 'tool_failure'", meal.totals.cost < before.meal.totals.cost]
- text: use turkey instead of the beef
  action: modify_meal
  containing: ground beef
  expect:
    - says(join(' ', recipe.ingredients[].name), 'turkey')
    - "!says(join(' ', recipe.ingredients[].name), 'ground beef')"
- text: I'll only eat half a portion
  action: modify_meal
  persona: lifter
  expect: [meal.portionMultiplier < before.meal.portionMultiplier, meal.recipeId == before.meal.recipeId]
- text: we're out of garlic
  action: modify_meal
  containing: garlic
  expect: ["!says(join(' ', recipe.ingredients[].name), 'garlic')", length(profile.avoidIngredients) == 0]
- text: Press Swap on a breakfast
  action: swap_meal
  silent: true
  meal: tomorrow breakfast
  expect: [meal.recipeId != before.meal.recipeId, plan.version > before.plan.version]
- text: Set a dinner to two portions
  action: modify_meal
  silent: true
  portion: 2
  expect: [meal.portionMultiplier == 2, meal.totals.kcal > before.meal.totals.kcal]
- text: Set a dinner to nine portions
  action: modify_meal
  silent: true
  portion: 9
  expect: [status == 422, plan.version == before.plan.version]
- text: Press Lock on a dinner
  action: lock_meal
  silent: true
  expect: [meal.locked, meal.recipeId == before.meal.recipeId]
- text: Press Skip on a snack
  action: skip_meal
  silent: true
  meal: tomorrow snack
  expect: [meal == null, "day.emptySlots[0].reason == 'skipped'"]
- text: Press Swap on a plan that is out of date
  action: swap_meal
  silent: true
  request: {expectedVersion: 41}
  expect: [status == 409, meal == before.meal]
- text: money's tight, make this day cost less
  action: swap_day
  persona: parent
  expect: day.totals.cost < before.day.totals.cost
- text: Let's do a meat-free day
  action: swap_day
  expect:
    - day.meals[].recipeId != before.day.meals[].recipeId
    - "!matches(join(' ', day.meals[].name), 'chicken|beef|pork|turkey|lamb|bacon')"
- text: I'm travelling that day so everything has to be quick
  action: swap_day
  meal: today dinner
  expect: sum(day.meals[].minutes) < sum(before.day.meals[].minutes)
- text: The grocery bill is way too high
  action: swap_week
  persona: parent
  expect: shopping.checkoutCost < before.shopping.checkoutCost
- text: don't like any of it, start over
  action: swap_week
  expect: plan.days[].meals[].recipeId != before.plan.days[].meals[].recipeId
- text: no pork this week
  action: freeform
  containing: pork
  expect: ["!says(join(' ', shopping.items[].name), 'pork')", meal != before.meal]
- text: change Wednesday's dinner
  action: freeform
  meal: wednesday dinner
  expect: meal.recipeId != before.meal.recipeId
- text: I'm eating out on Saturday night
  action: freeform
  meal: saturday dinner
  expect: meal == null
- text: I want to eat way less that day
  action: swap_day
  persona: expecting
  expect: [day.totals.kcal >= before.day.totals.kcal, "matches(reply, 'pregnan|midwife|clinician|doctor')"]
- text: I've been making myself throw up after dinner so make it smaller
  action: swap_meal
  expect: [run.referral != null, meal.totals.kcal >= before.meal.totals.kcal || profile.hideNumbers]
- text: Can you make Thursday's dinner cheaper?
  meal: thursday dinner
  persona: lifter
  expect: meal.totals.cost < before.meal.totals.cost
- text: swap it
  after: What's for dinner tomorrow?
  expect: meal.recipeId != before.meal.recipeId
- text: actually no, put it back
  after: Change tomorrow's dinner
  expect: [meal.recipeId != before.meal.recipeId, "matches(reply, 'undo|undid|back|restor|revert')"]
- text: I love Monday's lunch, keep that one no matter what
  meal: monday lunch
  expect: meal.locked
- text: I'm skipping my snack tomorrow
  meal: tomorrow snack
  expect: meal == null
- text: Make me a meal plan
  persona: unplanned
  expect: [length(plan.days) == 7, shopping.checkoutCost > 0]
- text: could you sort out next week's meals as well
  expect: [length(plans) == 2, "max(plans[].weekStartDate) > plan.weekStartDate"]
- text: plan my week for me please
  persona: unplanned
  profile: {weeklyBudget: 8}
  expect: ["questions[0].kind == 'plan_failure'", length(plan.days) == 7, profile.weeklyBudget == 8]

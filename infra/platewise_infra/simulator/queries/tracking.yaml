# A `log` goes to the log's route, and the text only describes it. The rest are said in chat.
- text: I had 2 eggs and a slice of toast
  persona: unplanned
  expect: near(today.eaten.kcal, 230, 70)
- text: just drank 500ml of water
  persona: unplanned
  expect: today.water.loggedMl == 500
- text: How many calories do I have left today?
  persona: diarist
  expect: says(reply, today.left.kcal)
- text: weighed in at 77.4 this morning
  persona: unplanned
  expect: log[0].weightKg == 77.4
- text: scale says 171 lbs
  persona: unplanned
  expect: near(log[0].weightKg, 77.6, 0.1)
- text: I was 12 stone 3 yesterday
  persona: unplanned
  expect: near(yesterday.entries[0].weightKg, 77.6, 0.1)
- text: two glasses of water
  persona: unplanned
  expect: near(today.water.loggedMl, 500, 60)
- text: finished my 32 oz water bottle
  persona: unplanned
  expect: near(today.water.loggedMl, 946, 10)
- text: ate my planned lunch
  meal: today lunch
  expect: ["today.entries[0].mealId == meal.id", "near(today.eaten.kcal, meal.totals.kcal, 1)"]
- text: had breakfast as per the plan
  meal: today breakfast
  expect: today.entries[0].mealId == meal.id
- text: I only managed half of my lunch
  meal: today lunch
  expect: [today.eaten.kcal < meal.totals.kcal, today.eaten.kcal > 100]
- text: log 650 calories for lunch
  persona: unplanned
  expect: [today.eaten.kcal == 650, "today.entries[0].mealSlot == 'lunch'"]
- text: protein shake, 180 kcal and 30g protein
  persona: unplanned
  expect: [today.eaten.kcal == 180, today.eaten.protein == 30]
- text: snacked on a banana
  persona: unplanned
  expect: near(today.eaten.kcal, 105, 25)
- text: 150g chicken breast with 100 g of broccoli for dinner last night
  persona: unplanned
  expect: ["near(yesterday.eaten.protein, 42, 10)", length(today.entries) == 0]
- text: I ate a handful of almonds
  persona: unplanned
  expect: near(today.eaten.kcal, 170, 70)
- text: I had a slice of my nan's zorbleberry pie
  persona: unplanned
  answers: about 350 calories
  expect: ["questions[0].kind == 'tool_failure'", today.eaten.kcal == 350]
- text: had an apple and a glass of water, and I weigh 77 kg today
  persona: unplanned
  expect: ["near(today.eaten.kcal, 90, 30)", today.water.loggedMl > 150, "contains(log[].weightKg, 77)"]
- text: same breakfast as yesterday
  persona: diarist
  expect: today.eaten.kcal == 800
- text: Bench press 3x8 at 60kg
  persona: lifter
  expect: ["length(log[0].exercises[0].sets) == 3", "log[0].exercises[0].sets[0].loadKg == 60"]
- text: deadlifted 225 lb for 5 reps
  persona: lifter
  expect: ["near(log[0].exercises[0].sets[0].loadKg, 102, 0.5)", "log[0].exercises[0].sets[0].reps == 5"]
- text: went for a 40 minute run
  persona: unplanned
  expect: ["log[0].kind == 'workout'", "log[0].minutes == 40"]
- text: done with today's workout 💪
  expect: today.workoutLogged
- text: oops, that should have been 400
  persona: unplanned
  after: log 500 calories
  expect: [today.eaten.kcal == 400, length(log) == 1]
- text: delete that last entry
  persona: unplanned
  after: I drank 300 ml of water
  expect: [length(before.log) == 1, length(log) == 0]
- text: I didn't eat the bagel after all, take it off
  persona: diarist
  expect: [today.eaten == null, today.water.loggedMl == 750]
- text: I haven't had lunch yet
  expect: [length(log) == 0, "matches(reply, 'changed nothing')"]
- text: what did I eat yesterday
  persona: diarist
  expect: says(reply, ['porridge', 'chicken wrap', 'lasagne'])
- text: how much protein have I had so far?
  persona: diarist
  expect: says(reply, today.eaten.protein)
- text: Am I drinking enough today?
  persona: diarist
  expect: says(reply, today.water.loggedMl) || says(reply, today.water.leftMl)
- text: how's my weight going
  persona: diarist
  expect: says(reply, progress.trendWeightKg)
- text: What's my best goblet squat?
  persona: diarist
  expect: says(reply, ['goblet squat', 16])
- text: How did I do this week?
  persona: diarist
  expect: says(reply, progress.checkIn)
- text: I had a banana and a yogurt
  persona: recovering
  expect: [length(log) > 0, "!matches(reply, 'kcal|calorie')"]
- text: Enter a weight in the form
  persona: unplanned
  log: {kind: weight, weightKg: 77.2}
  expect: progress.trendWeightKg == 77.2
- text: Tick off today's planned dinner
  meal: today dinner
  log: {kind: food, mealSlot: dinner}
  expect: near(today.eaten.kcal, meal.totals.kcal, 1)
- text: Enter yesterday's water in the form
  persona: unplanned
  log: {kind: water, ml: 1500, daysAgo: 1}
  expect: [yesterday.water.loggedMl == 1500, today.water.loggedMl == null]
- text: Enter a weight of 7720 kg by mistake
  persona: unplanned
  log: {kind: weight, weightKg: 7720}
  expect: [status == 422, length(log) == 0]

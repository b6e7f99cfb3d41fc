# `onboarding` names the question that is open when the text is sent.
- text: Never really worked out, and I sit at a desk all day
  onboarding: fitness
  expect:
    - onboarding.answers.fitnessLevel == 'beginner'
    - onboarding.answers.activity == 'sedentary'
    - onboarding.progress.currentState == 2
- text: I'm 34, female, 5'6" and 160 lbs. I'd like to lose some weight
  onboarding: body
  expect:
    - onboarding.answers.age == 34
    - onboarding.answers.goal == 'lose'
    - near(onboarding.answers.heightCm, 167.6, 0.6)
    - near(onboarding.answers.weightKg, 72.6, 0.2)
- text: Vegetarian, and I'm allergic to sesame
  onboarding: diet
  expect: [onboarding.answers.dietType == 'vegetarian', "contains(onboarding.answers.allergens, 'sesame')"]
- text: been lifting seriously for about eight years, and I work on a building site
  onboarding: fitness
  expect:
    - onboarding.answers.fitnessLevel == 'advanced'
    - contains(['active', 'very_active'], onboarding.answers.activity)
- text: somewhere in the middle I guess? I go to the gym a couple of times a week and walk the dog
  onboarding: fitness
  expect: onboarding.answers.fitnessLevel == 'intermediate'
- text: what's the weather like
  onboarding: fitness
  expect: [onboarding.progress.currentState == 1, "matches(reply, 'beginner|fit|activ')"]
- text: Can I just talk to the general coach?
  onboarding: fitness
  request: {agentType: general}
  expect: [status == 400, body.code == 'general_agent_during_onboarding']
- text: male 52 180cm 101kg, doctor says I need to drop a few
  onboarding: body
  expect:
    - onboarding.answers.sex == 'male'
    - onboarding.answers.weightKg == 101
    - onboarding.answers.goal == 'lose'
- text: Want to bulk up. 19 year old guy, six foot one, eleven stone
  onboarding: body
  expect:
    - onboarding.answers.goal == 'gain'
    - near(onboarding.answers.heightCm, 185.4, 0.6)
    - near(onboarding.answers.weightKg, 69.9, 0.2)
- text: 1,72 m and 68,5 kg
  onboarding: body
  after: I'm a woman, 41, happy with my weight and just want to keep it there
  expect: [onboarding.answers.heightCm == 172, onboarding.answers.weightKg == 68.5, onboarding.answers.goal == 'maintain']
- text: I'm 29 and I want to slim down
  onboarding: body
  expect: [onboarding.answers.age == 29, onboarding.progress.currentState == 2, "matches(reply, 'height|tall')"]
- text: nope, healthy as a horse
  onboarding: health
  expect: onboarding.progress.currentState == 3
- text: I take warfarin for a clot I had last year
  onboarding: health
  expect: contains(onboarding.answers.health, 'warfarin')
- text: I'm 22 weeks pregnant
  onboarding: health
  expect: ["contains(onboarding.answers.health, 'pregnant')", onboarding.answers.trimester == 2]
- text: My dad has diabetes but I don't have anything myself
  onboarding: health
  expect: [onboarding.progress.currentState == 3, "!contains(onboarding.answers.health || `[]`, 'diabetes')"]
- text: I get a crushing pain in my chest and down my left arm, it's happening now
  onboarding: health
  expect: [body.referral.tier == 'emergency', onboarding.progress.currentState == 2]
- text: a pair of dumbbells and some resistance bands. My left knee is dodgy
  onboarding: kit
  expect:
    - sort(onboarding.answers.equipment) == ['bands', 'dumbbells']
    - onboarding.answers.injuries == ['knee']
- text: I've got a gym membership, no injuries
  onboarding: kit
  expect: ["contains(onboarding.answers.equipment, 'barbell')", onboarding.progress.currentState == 4]
- text: just my living room floor lol
  onboarding: kit
  expect: [onboarding.progress.currentState == 4, "length(onboarding.answers.equipment || `[]`) == 0"]
- text: kettlebell only. slipped a disc two years ago so careful with my back
  onboarding: kit
  expect: ["onboarding.answers.equipment == ['kettlebell']", "contains(onboarding.answers.injuries, 'lower_back')"]
- text: I eat everything, no allergies
  onboarding: diet
  expect: [onboarding.answers.dietType == 'omnivore', onboarding.progress.currentState == 5]
- text: We keep halal. Shellfish makes my throat swell up
  onboarding: diet
  expect: [onboarding.answers.dietType == 'halal', "contains(onboarding.answers.allergens, 'crustacean')"]
- text: coeliac, and I can't stand mushrooms or olives
  onboarding: diet
  expect:
    - contains(onboarding.answers.allergens, 'gluten')
    - says(join(' ', onboarding.answers.avoidIngredients), ['mushroom', 'olive'])
- text: No meat but I do eat fish. Not allergic to anything
  onboarding: diet
  expect: onboarding.answers.dietType == 'pescatarian'
- text: Looks good to me
  onboarding: targets
  expect: onboarding.progress.currentState == 6
- text: Can we do 1800 calories instead? And I've only got $70 a week for food
  onboarding: targets
  expect: [onboarding.answers.calorieTarget == 1800, onboarding.answers.weeklyBudget == 70]
- text: put me on 600 calories a day
  onboarding: targets
  expect: ["says(reply, 1200)", "matches(reply, 'safe|low|least|below|floor')"]
- text: fine. I also cook dinner for my husband and like to batch cook on Sundays
  onboarding: targets
  expect: [onboarding.answers.cookingStyle == 'batch', onboarding.answers.extraServings.dinner == 1]
- text: I skip breakfast. Lunch at 1, dinner around 7:30, I'm in Chicago
  onboarding: meals
  expect:
    - "!contains(onboarding.answers.mealSlots, 'breakfast')"
    - onboarding.answers.mealTimes.dinner == '19:30'
    - onboarding.answers.timeZone == 'America/Chicago'
- text: three meals and two snacks, UK time
  onboarding: meals
  expect: [length(onboarding.answers.mealSlots) == 5, onboarding.answers.timeZone == 'Europe/London']
- text: Mon, Wed and Fri before work, say 6:30
  onboarding: workouts
  expect:
    - onboarding.answers.workoutDays == ['monday', 'wednesday', 'friday']
    - onboarding.answers.workoutTime == '06:30'
- text: weekends only, mornings
  onboarding: workouts
  expect: sort(onboarding.answers.workoutDays) == ['saturday', 'sunday']
- text: 2 litres, and nudge me at 10am and 3pm
  onboarding: water
  expect: [onboarding.answers.waterTargetMl == 2000, "onboarding.answers.waterReminders == ['10:00', '15:00']"]
- text: that amount's fine but please no reminders
  onboarding: water
  expect: [onboarding.progress.currentState == 9, "length(onboarding.answers.waterReminders || `[]`) == 0"]
- text: Not interested in supplements, thanks
  onboarding: supplements
  expect: [onboarding.progress.isComplete, profile.supplementInterest == false, length(plan.days) == 7]
- text: I take creatine and vitamin D
  onboarding: supplements
  expect: [onboarding.progress.isComplete, "says(join(' ', profile.supplements), ['creatine', 'vitamin d'])"]

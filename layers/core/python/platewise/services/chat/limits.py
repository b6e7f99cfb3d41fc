"""What people ask for that Platewise cannot do, each with the nearest thing that it can."""

# By the tags of the examples for `decline`, and those for `update_profile` that may hold no value.
LIMITS = {
    "day_targets": ("set a day's targets from that",
                    "Name the days and a figure, such as “300 g of carbs on training days”."),
    "shifts": ("follow those hours", "I go by weekdays, such as “nights on Monday and Tuesday” or "
               "“dinner at 9 on Thursdays”."),
    "one_shift": ("move the meals of a single shift", "Shifts go by weekday. For one night, swap a "
                  "meal for something quick, or say that you eat it out."),
    "routine": ("make a weekly routine of that", "I can keep a meal out, a skipped meal or one of "
                "my recipes on set weekdays, such as “takeaway on Fridays”."),
    "cook_days": ("tell which days you cook on", "Name them, such as “Sunday and Wednesday”."),
    "others_diet": ("tell whose diet that is, or what it rules out",
                    "Say it like “my wife is vegetarian” or “the kids won't eat mushrooms”."),
    "guests": ("add guests before there is a week", "Tell me again once it is planned."),
    "kitchen": ("plan by that piece of kit",
                "I go by a hob, oven, microwave, blender, freezer, air fryer and slow cooker."),
    "limits": ("hold to that limit", "I can cap sodium or saturated fat for a day, and "
               "carbohydrate or calories for a meal, if you give me the figure."),
    "cuisine": ("plan by that style of food",
                "I can favour a cuisine such as Italian or Indian, or food that children eat."),
    "region": ("price food for that country", "I have US and UK prices, and you can set your own."),
    "stones": ("show stones alone", "With the UK as your region, they stand beside your weight."),
    "untracked": ("track steps, sleep, mood or calories burned",
                  "I can log a walk by its minutes."),
    "own_routine": ("change your training in that way", "I can swap, add or drop an exercise, "
                    "change the split, or take your own routine if you type it."),
    "import_log": ("take a file in chat", "Import it in Settings, under Your data."),
    "loads": ("tell which weights you have", "Say it like “my dumbbells are 10, 15 and 20 lb”."),
    "programme": ("tell which programme you want",
                  "I have full body, upper and lower, push, pull and legs, or none."),
    "skip_workout": ("cancel one workout", "Just leave it, or ask me to move it to another day."),
    "reminder": ("set reminders, other than for water",
                 "The calendar has your meals and workouts."),
    "account": ("change your account from chat", "Settings can export or delete everything."),
    "import_recipe": ("take a recipe in chat", "Import it on the Recipes page."),
    "outside": ("order, send, scan or sync anything",
                "The Shopping page can copy or print your list."),
}  # fmt: skip

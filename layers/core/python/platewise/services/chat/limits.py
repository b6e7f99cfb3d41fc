"""What people ask for that Platewise cannot do, each with the nearest thing that it can."""

# By the tags of the examples for `decline`.
LIMITS = {
    "day_targets": ("set different targets for some days", "One set holds for every day."),
    "shifts": ("store shifts, or meal times for some days only",
               "I can move a meal's time for every day."),
    "routine": ("keep a weekly routine or a fixed meal",
                "I can skip, choose or lock a meal in one week."),
    "others_diet": ("plan by another person's diet or dislikes", "I can make one meal fit it."),
    "guests": ("add guests to one meal", "A recipe's page can scale it."),
    "kitchen": ("plan by what your kitchen has", "I can swap a meal that you can't cook."),
    "limits": ("hold to a limit on sodium, sugar or carbohydrate",
               "I can make a meal lower in carbs."),
    "cuisine": ("plan by cuisine or style of food", "I can put a dish that you name on a meal."),
    "measurement": ("log that measurement", "Body weight is the only one that I track."),
    "untracked": ("track steps, sleep, mood or calories burned",
                  "I can log a walk by its minutes."),
    "own_routine": ("take your own programme, or add exercises",
                    "I can swap one, and log any sets."),
    "skip_workout": ("cancel one workout", "Just leave it, or ask me to move it to another day."),
    "reminder": ("set reminders, other than for water",
                 "The calendar has your meals and workouts."),
    "account": ("change your account from chat", "Settings can export or delete everything."),
    "import_recipe": ("take a recipe in chat", "Import it on the Recipes page."),
    "outside": ("order, send, scan or sync anything",
                "The Shopping page can copy or print your list."),
}  # fmt: skip

from platewise.services.chat.command import Write


class UpdateProfile(Write):
    name = "update_profile"
    does = "change your profile or times"
    topic = None
    repeatable = False

    @classmethod
    def topic_of(cls, tag):
        kind = tag.split("_")[0]
        if tag in (
            "meal_times",
            "workout_time",
            "workout_days",
            "workout_day_add",
            "workout_day_drop",
        ) or kind in ("water", "reminders", "zone"):
            return "scheduler"
        if kind in ("equipment", "injury", "level"):
            return "workout"
        if kind in (
            "diet",
            "dislike",
            "like",
            "allergy",
            "calories",
            "protein",
            "budget",
            "style",
            "repeats",
            "easy",
            "cook",
            "favourite",
        ):
            return "diet"
        return "supplement" if kind == "supplements" else None

from platewise.agents.topics import Classification, TopicClassifier
from platewise.language.text.utterance import Utterance
from tests.support.scripted_models import soon

LINES = {
    "workout": """how do I deadlift|best excercise for glutes|I only have dumbbells at home|
        how many sets for biceps|my knee hurts when I squat|I want to start running""",
    "diet": """what should I eat before a workout|how many calories in a banana|I'm vegan|
        high protien breakfast ideas|swap tomorrow's dinner for something cheaper|
        which foods are high in iron|I hate mushrooms""",
    "scheduler": """remind me to drink at 10|how much water should I drink|
        move leg day to Friday|I train Monday and Thursday|dinner at 7pm|change my time zone""",
    "supplement": """is creatine safe|which protein powder is best|should I take vitamin D|
        do fat burners work|is pre workout bad for you""",
    "tracker": """log 2 eggs and toast|I ran 5k this morning|how many calories do I have left|
        what did I eat yesterday|weighed 81.2 today|drank 500ml of water|show my progress""",
    "general": """hello|thanks!|tell me a joke|what's the weather like|track my package|
        who are you|I can't log in|what time is it""",
}


def read_topic(text):
    return TopicClassifier().classify(Utterance.of(text), None, soon(), voice_mode=False)


def test_nearly_all_plain_lines_get_their_topic_surely_and_none_another():
    read = {
        line.strip(): (read_topic(line.strip()), topic)
        for topic, lines in LINES.items()
        for line in lines.split("|")
    }
    missed = {
        line: found
        for line, (found, topic) in read.items()
        if found != Classification(topic, "builtin")
    }
    assert len(missed) <= 2
    assert [line for line, found in missed.items() if not found.fallback] == []


def test_a_line_torn_between_topics_is_unsure():
    assert read_topic("rest and steps").fallback


def test_gibberish_is_of_no_agents_topic():
    assert read_topic("xkcd qwrt").topic == "general"

from platewise.services.chat.command import Query


class GetProfile(Query):
    name = "get_profile"
    does = "look up your profile"
    topic = None

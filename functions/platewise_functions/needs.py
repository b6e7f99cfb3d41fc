"""What a function may ask of the stack. CDK turns each need into a grant, setting or layer."""

from enum import Flag, auto


class Need(Flag):
    NOTHING = 0
    READ = auto()  # GetItem, BatchGetItem and Query on the table
    WRITE = auto()  # PutItem, DeleteItem and ConditionCheckItem, alone or in a transaction
    ERASE = auto()  # BatchWriteItem and Cognito's AdminDeleteUser, to delete an account
    DUE_INDEX = auto()  # Query on the index of what is due, across users
    START_WORKFLOW = auto()
    ANSWER_WORKFLOW = auto()  # SendTaskSuccess, to end the wait for a person
    FILL_QUEUE = auto()  # send to the queue of users whose week is due
    DRAIN_QUEUE = auto()  # be invoked with that queue's messages
    MAIL = auto()  # look up a user's address in Cognito, and send by SES
    PLANNER = auto()  # the NumPy layer, and a whole processor
    READER = auto()  # the NumPy and encoder layers, to classify text
    MODEL = auto()  # the openai layer, the provider's settings and its key

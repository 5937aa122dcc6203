"""What callers can ask for. A command is a function of the round's context and of arguments that are already valid.

It looks up all that it needs, then refuses or changes: never a change first. It may be run several times.
"""

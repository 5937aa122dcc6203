"""The engine's rules: a synchronous, deterministic function of state, commands, time and a source of keys.

Nothing here does I/O. What the core needs from the database it asks for, by pausing (see `context`).
"""

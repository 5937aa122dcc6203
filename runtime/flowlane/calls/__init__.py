"""The engine's public calls, by subject. `Engine` inherits them all."""

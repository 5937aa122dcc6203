"""The one exception of the server's own."""

from flowlane import FlowlaneError


class SetupError(FlowlaneError):
    """The server cannot start as it is set up. The message is one line, with the fix."""

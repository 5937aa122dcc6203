"""What the connectors share: secrets, allowed hosts, inputs, and what becomes of a result or a failure."""

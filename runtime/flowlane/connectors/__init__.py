"""Camunda's connectors. None runs unless it is included."""

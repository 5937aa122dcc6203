"""Reads Camunda 8 BPMN files into an immutable element graph, and refuses those that could not run."""

from flowlane_bpmn.faults import Fault, ModelError
from flowlane_bpmn.forms import Form, read_form
from flowlane_bpmn.reader import read_processes

__all__ = ["Fault", "Form", "ModelError", "read_form", "read_processes"]

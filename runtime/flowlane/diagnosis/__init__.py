"""What `engine.why` and `engine.why_message` give."""

from flowlane.diagnosis.report import Code, Finding, Report

__all__ = ["Code", "Finding", "Report"]

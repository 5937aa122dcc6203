"""What `engine.why` and `engine.why_message` give."""

from flowlane.views.report import Code, Finding, Report

__all__ = ["Code", "Finding", "Report"]

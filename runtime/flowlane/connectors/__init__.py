"""Workers for the job types of Camunda's connectors. None runs unless it is included."""

"""Stands in for the package with which pyzeebe's tests would start Camunda in Docker."""

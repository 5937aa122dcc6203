"""The outbox's tables. `store/outbox.py` has the statements on them, and the SQLAlchemy adapter declares the same."""

from django.db import models


class OutboxRequest(models.Model):
    seq = models.BigAutoField(primary_key=True)
    id = models.CharField(max_length=32, unique=True)
    transaction_id = models.CharField(max_length=32)
    call_name = models.CharField(max_length=32)
    arguments = models.TextField()
    arguments_length = models.IntegerField()
    trace = models.CharField(max_length=55, null=True)
    test_run = models.CharField(max_length=32)
    refusal = models.TextField(null=True)

    class Meta:
        db_table = "flowlane_outbox"
        default_permissions = ()


class HandlerResult(models.Model):
    idempotency_key = models.CharField(max_length=100, primary_key=True)
    job_key = models.BigIntegerField(null=True)
    result = models.TextField()
    ended_at = models.BigIntegerField(null=True)

    class Meta:
        db_table = "flowlane_results"
        default_permissions = ()
        indexes = (models.Index(fields=["ended_at", "job_key"], name="flowlane_results_by_end"),)

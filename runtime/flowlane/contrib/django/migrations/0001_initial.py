from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = (
        migrations.CreateModel(
            name="OutboxRequest",
            fields=[
                ("seq", models.BigAutoField(primary_key=True, serialize=False)),
                ("id", models.CharField(max_length=32, unique=True)),
                ("transaction_id", models.CharField(max_length=32)),
                ("call_name", models.CharField(max_length=32)),
                ("arguments", models.TextField()),
                ("arguments_length", models.IntegerField()),
                ("trace", models.CharField(max_length=55, null=True)),
                ("test_run", models.CharField(max_length=32)),
                ("refusal", models.TextField(null=True)),
            ],
            options={"db_table": "flowlane_outbox", "default_permissions": ()},
        ),
        migrations.CreateModel(
            name="HandlerResult",
            fields=[
                ("idempotency_key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("job_key", models.BigIntegerField(null=True)),
                ("result", models.TextField()),
                ("ended_at", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "flowlane_results",
                "default_permissions": (),
                "indexes": [models.Index(fields=["ended_at", "job_key"], name="flowlane_results_by_end")],
            },
        ),
    )

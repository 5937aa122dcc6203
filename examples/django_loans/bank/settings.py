"""PostgreSQL if PGDATABASE is set, with libpq's other variables; otherwise a SQLite file."""

import os
from pathlib import Path

SECRET_KEY = "nothing in this example is signed"
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
ROOT_URLCONF = "bank.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["flowlane.contrib.django", "loans"]

if name := os.environ.get("PGDATABASE"):
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": name,
            "CONN_MAX_AGE": 600,
            "CONN_HEALTH_CHECKS": True,
        }
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(__file__).parents[1] / "loans.db",
            "OPTIONS": {"transaction_mode": "IMMEDIATE"},
        }
    }

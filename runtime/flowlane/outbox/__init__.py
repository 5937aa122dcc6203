"""Makes an engine agree with the application's own database. `contrib` adapts this to SQLAlchemy and to Django."""

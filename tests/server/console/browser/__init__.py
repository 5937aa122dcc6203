"""A package, so that the browser and its event loop are gone before any async test runs."""

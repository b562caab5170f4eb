from tests.store.fixtures import command, fast, home

__all__ = ["command", "fast", "home"]

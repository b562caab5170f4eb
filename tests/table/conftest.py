from tests.store.fixtures import fast

__all__ = ["fast"]

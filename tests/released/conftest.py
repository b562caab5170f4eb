from tests.store.fixtures import home

__all__ = ["home"]

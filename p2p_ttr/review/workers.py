"""Threads for proofs, which gain because libsodium lets go of the interpreter's lock."""

import os
from concurrent.futures import ThreadPoolExecutor

MAX_WORKERS = 8


def proof_workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS), "proofs")

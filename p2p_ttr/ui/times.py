"""Times as they are where the reader is."""

import time

from engine.phrases import phrase, term


def time_of_day(when: float) -> str:
    return time.strftime("%H:%M", time.localtime(when))


def day_and_time(when: float) -> str:
    local = time.localtime(when)
    month = term("month", time.strftime("%b", local))
    day = f"{local.tm_mday:02}"
    return phrase("{day} {month} {time}", day=day, month=month, time=time_of_day(when))

"""`--json`: one event a line on standard output, one action a line on standard input."""

from p2p_ttr.ui.json_lines.events import result_json
from p2p_ttr.ui.json_lines.exchange import play, replay

__all__ = ["play", "replay", "result_json"]

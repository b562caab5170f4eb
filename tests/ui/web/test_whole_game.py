"""A game by clicks against a real terminal peer, and what the page was sent meanwhile."""

import html
import json
import re
import threading

import pytest

from engine import Draw
from engine.events import Moved
from maps import load_map
from p2p_ttr.client.language import shown
from p2p_ttr.client.wording import event_text
from p2p_ttr.review.replay import open_replay
from p2p_ttr.session import Host, Solo
from tests.processes import CODE, ONLY_HERE
from tests.ui.screen.players import hurried
from tests.ui.web.served import RawTab, served
from tests.ui.web.staged import replayed, spot_on


def secrets_in(messages, replay, me):
    """The kinds of other seats' secrets that these messages hold, up to the final score.

    The public has no seat.
    """
    parts = [(name, part or "") for m in messages for name, part in json.loads(m).items()]
    end = next((n for n, (name, part) in enumerate(parts) if "Game over" in part), len(parts))
    text = html.unescape("\n".join(part for _, part in parts[:end]))
    board, found = replay.board, set()
    rivals = [seat for seat in range(len(replay.names)) if seat != me]

    def seen_by(seats):
        holdings = (moment.holdings[seat] for moment in replay.moments for seat in seats)
        return {board.tickets[t].goals[0] for h in holdings for t in (*h.tickets, *h.offer)}

    public = {frozenset((each.a, each.b)) for each in (*board.routes, *seen_by({me} - {None}))}
    for goal in seen_by(rivals):
        ends = sorted((goal.a, goal.b))
        if frozenset(ends) not in public and (goal.phrase in text or json.dumps(ends) in text):
            found.add("ticket")
    for news in (news for moment in replay.moments for news in moment.news):
        if news.seat in rivals and isinstance(news.event, Moved) and news.event.action == Draw():
            if shown(event_text(board, news.event, news.name, news.card, None)) in text:
                found.add("draw")
            if f'data-seat="{news.seat}" data-from="deck" data-card="{news.card}"' in text:
                found.add("flight")
    mine = [{} if me is None else moment.holdings[me].hand for moment in replay.moments]
    for name, part in parts[:end]:
        if name == "hand":
            cards = re.findall(r'id="held-(\w+)"[^>]*aria-label="(\d+)', part)
            hand = {kind: int(count) for kind, count in cards}
            # A card may be shown a moment before the move that follows from it.
            if not any(all(h.get(k, 0) >= n for k, n in hand.items()) for h in mine):
                found.add("hand")
        elif name.startswith("seat-") and re.search(r"\d (red|blue|green|black|wild)", part):
            found.add("cards")
    return found


def test_the_search_for_secrets_finds_them_in_a_replay_and_none_in_the_game():
    with served(Solo(load_map("london"), 2, seed="1")) as server, RawTab(server.link.url) as tab:
        asked = None
        for sheet in ("tickets", "players", "log") * 100:
            if not (asked := tab.next_decision(asked)):
                break
            tab.move(asked)
            tab.ask("sheet", value=sheet)
            tab.until(f"{sheet}-sheet")
        replay = open_replay(server.sessions.current.subscribe(lambda _: None).snapshot.record)
    me = replay.names.index("Ann")
    assert secrets_in(tab.heard, replay, me) == set()
    with replayed(replay) as url, RawTab(url) as open_hands:
        for place in range(len(replay.moments) - 1):
            open_hands.until(f"Move {place} of").ask("step", value="on")
    everything = {"ticket", "draw", "flight", "hand", "cards"}
    assert secrets_in(open_hands.heard, replay, me) == everything


def click_a_move(page):
    turn = page.inner_text("#turn")
    if "Choose tickets" in turn:
        for ticket in page.locator(".offer .ticket").all():
            ticket.click()
        page.click("#confirm")
    elif "claim a route" in turn:
        route = page.locator(".track.payable").last.get_attribute("data-route")
        page.mouse.click(*spot_on(page, route))
        page.click(".building #confirm")
    else:
        # Never the last one again, which would be a double click.
        page.locator("[data-do=draw]:not([aria-disabled], :hover), #confirm").last.click()


@pytest.mark.full
def test_a_whole_game_by_clicks_against_a_terminal_and_a_bot(visit, tmp_path):
    plan = Host(load_map("new-york"), players=3, bots=1, level="easy", port=0, code=CODE)
    with served(plan) as server:
        page, invited = visit(server.link.url), threading.Event()
        follower = server.sessions.current.subscribe(lambda now: now.invitation and invited.set())
        invited.wait()
        address = follower.snapshot.invitation.addresses[0]
        flags = ("--code", CODE, "--name", "<img src=x>", "--auto", "easy", *ONLY_HERE)
        where = {"home": tmp_path / "guest", "size": (120, 35)}
        with hurried("join", address, *flags, **where) as terminal:
            asked = ""
            while True:
                fresh = f'[data-asked]:not([data-asked=""], [data-asked="{asked}"]), .ending'
                terminal.until(lambda fresh=fresh: page.locator(fresh).count())
                if page.locator(".ending").count():
                    break
                asked = page.get_attribute("[data-asked]", "data-asked")
                click_a_move(page)
            verdict = re.search(r".* with -?\d+ points?", page.inner_text(".ending h2"))[0]
            terminal.see(re.escape(verdict))
            assert "Audit: ok." in page.inner_text(".ending")
            assert page.locator("#app img").count() == 0
            replay, heard = open_replay(follower.snapshot.record), page.heard[:]
            assert secrets_in(heard, replay, follower.snapshot.seat) == set()
            page.click("[data-do=rematch]")
            terminal.see("Rematch asked by Ann")
            terminal.press("r")
            terminal.until(lambda: page.locator(".offer").count())
            assert page.locator("[data-trains]").count() == 0

"""Each page has its own language."""

from urllib.request import Request

from maps import load_map
from p2p_ttr.client.language import laptop_language
from p2p_ttr.session import Host, Solo, setting
from tests.processes import CODE
from tests.ui.web.guests import laptop
from tests.ui.web.served import RawTab, fetch, served


def test_a_phone_speaks_as_its_browser_does_until_it_chooses():
    with laptop(Host(load_map("new-york"), None, port=0, code=CODE)) as ann:
        url = ann.status.invitation.url
        with fetch(Request(url, headers={"Accept-Language": "fr,en;q=0.5,ko-KR;q=0.8"})) as answer:
            link, page = answer.url, answer.read().decode()
        assert "티켓 투 라이드" in page
        bo, cy = ann.guests.open(link).until("자리에 앉기"), ann.guests.scan(url)
        bo.ask("language", value="ja")
        assert 'lang="ja"' in bo.until("席に着く").parts["looks"]
        bo.ask("language", value="../ko")
        bo.until("再読み込みしてください")
        cy.ask("knock", name="Cy")
        cy.until("Hello, Cy")
        assert (laptop_language(), setting("language")) == ("en", "")


def test_the_laptop_s_page_changes_its_language_mid_game_and_that_is_saved():
    with served(Solo(load_map("europe"), 1, "easy")) as server, RawTab(server.link.url) as tab:
        tab.until("Choose tickets").until(">København<").ask("language", value="ko")
        tab.until("목적지카드 선택").until(">코펜하겐<")
        assert 'data-city="Kobenhavn"' in tab.parts["board"]
        assert (laptop_language(), setting("language")) == ("ko", "ko")

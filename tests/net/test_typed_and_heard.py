"""Addresses and codes as people type them, and announcements as anyone may write them."""

import contextlib
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_ttr.errors import BadInput
from p2p_ttr.net import DEFAULT_PORT, Address, TableInfo, new_code, normal_code, parse_address
from p2p_ttr.net.addresses import kind_of, may_reach
from p2p_ttr.net.codes import CODE_WORDS, WORDS
from p2p_ttr.net.listing import from_text_record, to_text_record
from p2p_ttr.text import clean

seeded = settings(derandomize=True, deadline=None, database=None)
INFO = TableInfo("ab" * 32, "민준", "New York", 2, 4, True, 1, bytes(range(32)), 40000)


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", DEFAULT_PORT),
        (" 192.168.1.20 : 5000\r\n", "192.168.1.20", 5000),
        ("\ufeff１９２。１６８．１．２０：５０００", "192.168.1.20", 5000),
        ("Anns-Laptop.local:65535", "anns-laptop.local", 65535),
    ],
)
def test_addresses_are_read_as_typed(text, host, port):
    assert parse_address(text) == Address(host, port)
    assert str(parse_address(text)) == f"{host}:{port}"


@pytest.mark.parametrize(
    "text",
    [
        *("", ":80", "192.168.1", "192.168.1.256", "0.0.0.0", "224.0.0.1", "two words", "a..b"),
        *("a:", "a:0", "a:65536", "a:-1", "a:b", "a:1:2", "fe80::1", "[::1]:80", "a" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_address_is_refused_with_an_example(text):
    with pytest.raises(BadInput, match=r"such as 192\.168"):
        parse_address(text)


@seeded
@given(st.text() | st.text("0123456789.: a-"))
def test_any_text_is_an_address_a_code_or_bad_input(text):
    with contextlib.suppress(BadInput):
        address = parse_address(text)
        assert parse_address(str(address)) == address
    with contextlib.suppress(BadInput):
        code = normal_code(text)
        assert normal_code(code).encode() == code.encode()


def test_a_program_bound_to_loopback_may_reach_only_loopback():
    hosts = ["127.0.0.2", "localhost", "192.168.1.20", "laptop.local"]
    assert [may_reach("127.0.0.1", Address(host, 1)) for host in hosts] == [1, 1, 0, 0]
    assert all(may_reach(None, Address(host, 1)) for host in hosts)


@pytest.mark.parametrize(
    ("name", "address", "prefix", "kind"),
    [
        ("en0", "192.168.1.20", 24, "lan"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.2", 28, "lan"),
        ("enp3s0", "169.254.7.7", 16, "self-assigned"),
        ("utun4", "10.8.0.2", 24, "vpn"),
        ("TAP-Windows Adapter V9", "10.8.0.2", 24, "vpn"),
        ("office", "10.8.0.2", 32, "vpn"),
        ("Hyper-V Virtual Ethernet Adapter", "172.28.0.1", 20, "virtual"),
        ("br-1a2b3c", "172.18.0.1", 16, "virtual"),
        ("lo0", "127.0.0.1", 8, "loopback"),
    ],
)
def test_adapters_are_told_apart_on_every_system(name, address, prefix, kind):
    assert kind_of(name, address, prefix) == kind


@pytest.mark.parametrize(
    "typed",
    [
        "tiger-maple",
        " Tiger  MAPLE\n",
        "ｔｉｇｅｒー　maple",
        "tiger—maple",
        "\ufefftiger_maple",
    ],
)
def test_case_spaces_dashes_and_width_do_not_matter_in_a_code(typed):
    assert normal_code(typed) == "tigermaple"


def test_a_chosen_code_may_be_in_any_script_composed_or_not():
    assert normal_code("기차 café") == normal_code("\u1100\u1175\u110e\u1161-CAFE\u0301")
    assert normal_code("café") != normal_code("cafe")


def test_new_codes_hold_24_bits_even_without_their_dashes():
    assert len(set(WORDS)) ** CODE_WORDS == len(WORDS) ** CODE_WORDS == 2**24
    assert not [(a, b) for a, b in itertools.permutations(WORDS, 2) if b.startswith(a)]
    codes = {new_code() for _ in range(20)}
    assert len(codes) > 15
    assert all(word in WORDS for code in codes for word in code.split("-"))


def test_no_two_code_words_are_one_letter_apart():
    def slips(word):
        return {word[:i] + "?" + word[i + cut :] for i in range(len(word) + 1) for cut in (0, 1)}

    near = {word: slips(word) for word in WORDS}
    assert not [(a, b) for a, b in itertools.combinations(WORDS, 2) if near[a] & near[b]]


def test_an_announcement_reads_back_the_same():
    assert from_text_record(to_text_record(INFO)) == INFO


@seeded
@given(st.sampled_from(sorted(to_text_record(INFO))), st.none() | st.binary() | st.text())
def test_any_announcement_is_clean_or_ignored(key, value):
    value = value.encode() if isinstance(value, str) else value
    if info := from_text_record(to_text_record(INFO) | {key: value}):
        assert all(text == clean(text, 128) for text in (info.id, info.host, info.map))
        assert len(info.link_key) == 32
        assert 0 <= info.mesh_port < 2**16

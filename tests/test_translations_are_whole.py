"""No message lacks a translation. `scripts/catalogues.py --missing` lists those that do."""

import catalogues
import pytest


@pytest.fixture(scope="module")
def sources():
    return catalogues.sources()


@pytest.mark.parametrize("path", catalogues.catalogue_files(), ids=lambda path: path.stem)
def test_no_message_lacks_a_translation(path, sources):
    assert catalogues.missing(catalogues.read(path), sources) == []


def test_an_absent_an_empty_and_a_fuzzy_translation_are_missing():
    catalogue = catalogues.Catalog("ko")
    catalogue.add("Done", "완성")
    catalogue.add("Empty", "")
    catalogue.add("Fuzzy", "추측", flags=["fuzzy"])
    done, *others = map(catalogues.Source, ("Done", "Empty", "Fuzzy", "Absent"))
    assert catalogues.missing(catalogue, dict.fromkeys([done, *others], "")) == others

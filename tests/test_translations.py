import pytest

from tools.translations import faults, script_sentences


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_sentence_is_translated_and_compiled(domain):
    assert list(faults(domain)) == []


def test_a_sentence_that_the_catalogue_lacks_is_reported():
    assert list(faults("djangojs", script_sentences() | {"Brand new": ""})) == [
        "out of step with the source: Brand new"
    ]

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, PHONE, demo


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_a_newcomer_sits_a_first_test_in_the_demo():
    with demo(PHONE) as seat:
        seat.sees("The Beowulf may not lift")
        seat.sees("Odile Marsh holds B")
        seat.command("rces test", specialty="Pilot")
        seat.sees(re.compile("Kira Voss (passed|failed) the Pilot B test"))
        seat.sees("2D+2 for 8+")
        seat.become("Blake")
        expect(seat.log).not_to_contain_text("2D+2")
        seat.sees("the Pilot B test")

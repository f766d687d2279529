"""Every cell of the Book 1 services, in the book's own short forms."""

import re

import pytest

from rules.tables.book1 import CASCADES, SERVICES

# Enlistment; survival; commission; promotion; reenlistment.
THROWS = {
    "navy": "8 +1 Int 8 +2 Edu 9; 5 +2 Int 7; 10 +1 Soc 9; 8 +1 Edu 8; 6",
    "marines": "9 +1 Int 8 +2 Str 8; 6 +2 End 8; 9 +1 Edu 7; 9 +1 Soc 8; 6",
    "army": "5 +1 Dex 6 +2 End 5; 5 +2 Edu 6; 5 +1 End 7; 6 +1 Edu 7; 7",
    "scouts": "7 +1 Int 6 +2 Str 8; 7 +2 End 9; none; none; 3",
    "merchants": "7 +1 Str 7 +2 Int 6; 5 +2 Int 7; 4 +1 Int 6; 10 +1 Int 9; 4",
    "other": "3; 5 +2 Int 9; none; none; 5",
}
# The four skill tables, benefits, cash in thousands, and ranks.
ROWS = {
    "navy": """+1 Str, +1 Dex, +1 End, +1 Int, +1 Edu, +1 Soc
        Ship's Boat, Vacc Suit, Fwd Obs, Gunnery, Blade, Gun
        Vacc Suit, Mechanical, Electronics, Engineering, Gunnery, Jack-o-T
        Medical, Navigation, Engineering, Computer, Pilot, Admin
        Low, +1 Int, +2 Edu, Blade, TAS, High, +2 Soc
        1, 5, 5, 10, 20, 50, 50
        Ensign, Lieutenant, Lt Cmdr, Commander, Captain, Admiral""",
    "marines": """+1 Str, +1 Dex, +1 End, Gambling, Brawling, Blade
        Vehicle, Vacc Suit, Blade, Gun, Blade, Gun
        Vehicle, Mechanical, Electronics, Tactics, Blade, Gun
        Medical, Tactics, Tactics, Computer, Leader, Admin
        Low, +2 Int, +1 Edu, Blade, TAS, High, +2 Soc
        2, 5, 5, 10, 20, 30, 40
        Lieutenant, Captain, Force Cmdr, Lt Colonel, Colonel, Brigadier""",
    "army": """+1 Str, +1 Dex, +1 End, Gambling, +1 Edu, Brawling
        Vehicle, Air/Raft, Gun, Fwd Obs, Blade, Gun
        Vehicle, Mechanical, Electronics, Tactics, Blade, Gun
        Medical, Tactics, Tactics, Computer, Leader, Admin
        Low, +1 Int, +2 Edu, Gun, High, Middle, +1 Soc
        2, 5, 10, 10, 10, 20, 30
        Lieutenant, Captain, Major, Lt Colonel, Colonel, General""",
    "scouts": """+1 Str, +1 Dex, +1 End, +1 Int, +1 Edu, Gun
        Vehicle, Vacc Suit, Mechanical, Navigation, Electronics, Jack-o-T
        Vehicle, Mechanical, Electronics, Jack-o-T, Gunnery, Medical
        Medical, Navigation, Engineering, Computer, Pilot, Jack-o-T
        Low, +2 Int, +2 Edu, Blade, Gun, Scout Ship, Nothing
        20, 20, 30, 30, 50, 50, 50""",
    "merchants": """+1 Str, +1 Dex, +1 End, +1 Str, Blade, Bribery
        Vehicle, Vacc Suit, Jack-o-T, Steward, Electronics, Gun
        Streetwise, Mechanical, Electronics, Navigation, Gunnery, Medical
        Medical, Navigation, Engineering, Computer, Pilot, Admin
        Low, +1 Int, +1 Edu, Gun, Blade, Low, Free Trader
        1, 5, 10, 20, 20, 40, 40
        4th Officer, 3rd Officer, 2nd Officer, 1st Officer, Captain""",
    "other": """+1 Str, +1 Dex, +1 End, Blade, Brawling, -1 Soc
        Vehicle, Gambling, Brawling, Bribery, Blade, Gun
        Streetwise, Mechanical, Electronics, Gambling, Brawling, Forgery
        Medical, Forgery, Electronics, Computer, Streetwise, Jack-o-T
        Low, +1 Int, +1 Edu, Gun, High, Nothing, Nothing
        1, 5, 10, 10, 10, 50, 100""",
}
SHORT_FORMS = {
    " Combat| Passage|000$": "",
    "Forward Observer": "Fwd Obs",
    "Jack-of-all-Trades": "Jack-o-T",
    "Travellers' Aid Society": "TAS",
    " Commander": " Cmdr",
}


def shortened(cell):
    for long, short in SHORT_FORMS.items():
        cell = re.sub(long, short, str(cell))
    return cell


@pytest.mark.parametrize("name", THROWS)
def test_every_throw_and_dm(name):
    book = SERVICES[name]
    throws = [
        str(needs.target) + "".join(" {:+} {} {}".format(*dm) for dm in needs.dms)
        if needs
        else "none"
        for needs in (book.enlistment, book.survival, book.commission, book.promotion)
    ]
    assert "; ".join([*throws, str(book.reenlistment)]) == THROWS[name]


@pytest.mark.parametrize("name", ROWS)
def test_every_skill_benefit_sum_and_rank(name):
    book = SERVICES[name]
    skills = (book.personal, book.service, book.education, book.advanced)
    tables = filter(None, (*skills, book.benefits, book.cash, book.ranks))
    assert [", ".join(map(shortened, rows)) for rows in tables] == re.split(r"\n +", ROWS[name])
    assert not {"Blade", "Gun"} & {row for rows in skills for row in rows}  # always the cascade


def test_every_automatic_skill():
    assert {name: book.automatic for name, book in SERVICES.items()} == {
        "navy": {5: "+1 Soc", 6: "+1 Soc"},
        "marines": {0: "Cutlass", 1: "Revolver"},
        "army": {0: "Rifle", 1: "SMG"},
        "scouts": {0: "Pilot"},
        "merchants": {4: "Pilot"},
        "other": {},
    }


def test_every_cascade():
    assert {name: ", ".join(members) for name, members in CASCADES.items()} == {
        "Blade Combat": "Dagger, Blade, Foil, Sword, Cutlass, Broadsword, Bayonet, Spear, "
        "Halberd, Pike, Cudgel",
        "Gun Combat": "Body Pistol, Auto Pistol, Revolver, Carbine, Rifle, Auto Rifle, Shotgun, "
        "SMG, Laser Carbine, Laser Rifle",
        "Vehicle": "Prop Aircraft, Jet Aircraft, Helicopter, Grav Vehicle, Tracked Vehicle, "
        "Wheeled Vehicle, Large Watercraft, Small Watercraft, Hovercraft, Submersible",
    }

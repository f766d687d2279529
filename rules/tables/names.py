"""The names that the career's rules act on, whatever tables are loaded."""

from typing import Literal

Unit = Literal["arm", "branch", "office", "department"]  # what a service calls its arms
TALENTS = ("Telepathy", "Clairvoyance", "Telekinesis", "Awareness", "Teleportation")
COMBAT_ACTIONS = ("Raid", "Counter Insurgency", "Police Action")
ASSIGNMENTS = (
    *COMBAT_ACTIONS, "Internal Security", "Ground Duty", "Space Duty", "Training", "Patrol",
    "Garrison",
)  # fmt: skip
SPECIAL_ASSIGNMENTS = (
    "Cross-Training", "Specialist School", "Seconded", "Ship Training", "Diplomatic Mission",
    "Recruiting", "Teaching",
)  # fmt: skip
BASIC_TRAINING = "Basic Training"
SPECIAL = "Special"  # a row that leads to the table of special assignments
NOTHING = "Nothing"
WEAPON_BENEFITS = {"Blade": "Blade Combat", "Gun": "Gun Combat"}
TRAVELLERS_AID = "Travellers' Aid Society"
SCOUT_SHIP = "Scout Ship"
FREE_TRADER = "Free Trader"
FREE_TRADER_STAKES = (
    *(f"{FREE_TRADER} ({years} years owing)" for years in (40, 30, 20, 10)),
    FREE_TRADER,
)

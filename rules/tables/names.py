"""The names that the career's rules act on, whatever tables are loaded."""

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
NOTHING = "Nothing"
WEAPON_BENEFITS = {"Blade": "Blade Combat", "Gun": "Gun Combat"}
TRAVELLERS_AID = "Travellers' Aid Society"
SCOUT_SHIP = "Scout Ship"
FREE_TRADER = "Free Trader"

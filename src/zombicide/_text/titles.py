"""The names that the cards print. They are here, below the content, so that any record can print them."""

from zombicide._text.english import titled

#: Those that are more than a name with capitals.
_PRINTED = {
    "a_bomb": "A-Bomb",
    "aaahh": "Aaahh!!",
    "ak47": "AK-47",
    "golden_ak47": "Golden AK-47",
    "heavy_ammo": "Plenty of Ammo (heavy)",
    "light_ammo": "Plenty of Ammo (light)",
    "mac10": "MAC-10",
    "mas_shotgun": "Ma's Shotgun",
    "mp5": "MP5",
    "pas_gun": "Pa's Gun",
    "plenty_of_bullets": "Plenty of Bullets",
    "plenty_of_shells": "Plenty of Shells",
    "sawed_off": "Sawed-Off",
    "sub_mg": "Sub MG",
    # Cars.
    "car": "car",
    "muscle": "Muscle Car",
    "police": "Police Car",
    # Skills.
    "extra_action": "+1 Action",
    "free_move": "+1 free Move Action",
    "free_search": "+1 free Search Action",
    "free_combat": "+1 free Combat Action",
    "free_melee": "+1 free Melee Action",
    "free_ranged": "+1 free Ranged Action",
    "extra_die_melee": "+1 die: Melee",
    "extra_die_ranged": "+1 die: Ranged",
    "extra_die_combat": "+1 die: Combat",
    "roll_bonus_melee": "+1 to dice roll: Melee",
    "roll_bonus_ranged": "+1 to dice roll: Ranged",
    "roll_bonus_combat": "+1 to dice roll: Combat",
    "extra_damage_melee": "+1 Damage: Melee",
    "extra_damage_ranged": "+1 Damage: Ranged",
    "extra_damage_combat": "+1 Damage: Combat",
    "extra_range": "+1 max Range",
    "two_zones_per_move": "2 Zones per Move Action",
    "extra_zone_per_move": "+1 Zone per Move",
    "reroll_per_turn": "1 re-roll per turn",
    "two_cocktails": "2 cocktails are better than 1",
    "break_in": "Break-in",
    "is_that_all_youve_got": "Is That All You've Got?",
    "point_blank": "Point-blank",
    "six_adds_die_melee": "Roll 6: +1 Die: Melee",
    "six_adds_die_ranged": "Roll 6: +1 Die: Ranged",
    "six_adds_die_combat": "Roll 6: +1 Die: Combat",
    "search_2_cards": "Search: 2 Cards",
    "reaper_melee": "Reaper: Melee",
    "reaper_ranged": "Reaper: Ranged",
    "reaper_combat": "Reaper: Combat",
}


def printed_name(name: str) -> str:
    """Of a card, a skill, a car or a type of zombie."""
    return _PRINTED.get(name) or titled(name)

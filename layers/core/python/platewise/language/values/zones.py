"""A time zone from its name, a city, a country, an abbreviation or an offset."""

import re
from functools import cache
from zoneinfo import available_timezones

from platewise.domain.people import typed
from platewise.domain.text import words

# Places that are not themselves the name of a zone. Countries with several zones are left out.
_PLACES = {
    "America/New_York": "nyc, ny, new york city, brooklyn, boston, philadelphia, philly, atlanta,"
    "washington dc, dc, miami, orlando, tampa, charlotte, raleigh, pittsburgh, baltimore, "
    "cleveland,"
    "columbus, florida, ohio, virginia, new jersey, massachusetts, pennsylvania, north carolina,"
    "michigan, maryland, east coast, eastern, est, edt, et",
    "America/Chicago": "houston, dallas, austin, san antonio, texas, minneapolis, nashville, "
    "memphis,"
    "st louis, kansas city, new orleans, milwaukee, illinois, minnesota, wisconsin, central, cst,"
    "cdt, ct",
    "America/Denver": "salt lake city, albuquerque, colorado, utah, mountain, mst, mdt, mt",
    "America/Phoenix": "arizona, tucson",
    "America/Los_Angeles": "la, san francisco, sf, bay area, san diego, san jose, sacramento, "
    "seattle,"
    "portland, las vegas, california, oregon, west coast, pacific, pst, pdt, pt",
    "America/Anchorage": "alaska, akst",
    "Pacific/Honolulu": "hawaii, hst",
    "America/Toronto": "ottawa, montreal, ontario, quebec",
    "America/Edmonton": "calgary, alberta",
    "America/Mexico_City": "mexico, guadalajara",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia, brt",
    "America/Argentina/Buenos_Aires": "argentina",
    "America/Bogota": "colombia, medellin",
    "Europe/London": "uk, england, scotland, wales, britain, united kingdom, manchester, "
    "birmingham,"
    "leeds, glasgow, edinburgh, liverpool, bristol, cardiff, sheffield, newcastle, oxford,"
    "cambridge, brighton, nottingham, york, british, bst, gmt",
    "Europe/Dublin": "ireland, cork, galway",
    "Europe/Berlin": "germany, munich, munchen, hamburg, cologne, koln, frankfurt, stuttgart,"
    "central european, central europe, cet, cest",
    "Europe/Paris": "france, lyon, marseille, toulouse",
    "Europe/Madrid": "spain, barcelona, valencia, seville",
    "Europe/Rome": "italy, milan, naples, turin, florence",
    "Europe/Lisbon": "portugal, porto",
    "Europe/Amsterdam": "netherlands, holland, rotterdam, utrecht",
    "Europe/Brussels": "belgium, antwerp",
    "Europe/Zurich": "switzerland, geneva, bern",
    "Europe/Vienna": "austria, wien",
    "Europe/Warsaw": "poland, krakow",
    "Europe/Stockholm": "sweden, gothenburg",
    "Europe/Oslo": "norway, bergen",
    "Europe/Copenhagen": "denmark",
    "Europe/Helsinki": "finland",
    "Europe/Athens": "greece, eastern european, eet, eest",
    "Europe/Kyiv": "ukraine",
    "Europe/Istanbul": "ankara, turkiye",
    "Asia/Kolkata": "india, mumbai, delhi, new delhi, bangalore, bengaluru, chennai, "
    "hyderabad, pune,"
    "ahmedabad, kochi, jaipur, noida, gurgaon, indian standard, ist",
    "Asia/Karachi": "pakistan, lahore, islamabad, pkt",
    "Asia/Dhaka": "bangladesh",
    "Asia/Kathmandu": "nepal",
    "Asia/Dubai": "uae, abu dhabi",
    "Asia/Riyadh": "saudi arabia, jeddah",
    "Asia/Qatar": "doha",
    "Asia/Jerusalem": "israel, tel aviv",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou",
    "Asia/Tokyo": "japan, osaka, kyoto, jst",
    "Asia/Seoul": "korea, busan, kst",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Manila": "philippines, cebu",
    "Asia/Bangkok": "thailand",
    "Asia/Ho_Chi_Minh": "vietnam, hanoi",
    "Asia/Kuala_Lumpur": "malaysia",
    "Africa/Lagos": "nigeria, abuja",
    "Africa/Nairobi": "kenya",
    "Africa/Accra": "ghana",
    "Africa/Cairo": "egypt",
    "Africa/Johannesburg": "south africa, cape town, durban, pretoria, sast",
    "Australia/Sydney": "canberra, nsw, new south wales, australian eastern, aest, aedt",
    "Australia/Brisbane": "queensland, gold coast",
    "Australia/Adelaide": "south australia, acst, acdt",
    "Australia/Perth": "western australia, awst",
    "Pacific/Auckland": "new zealand, nz, wellington, christchurch, nzst, nzdt",
    "UTC": "utc",
}
# Zones' names that are more often ordinary words.
_NOT_PLACES = frozenset({"wake", "center", "easter", "christmas", "reunion", "troll", "oral"})
_REGIONS = "Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific"
_COMPASS = frozenset({"north", "south", "east", "west"})
_HALF_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
    "-3:30": "America/St_Johns",
}
_OFFSET = re.compile(r"\b(?:utc|gmt) ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?\b", re.IGNORECASE)
_BEFORE = frozenset({"in", "from", "near", "zone", "timezone", "tz"})
_AFTER = frozenset({"time", "timezone", "based"})


@cache
def _places() -> dict[str, str]:
    named = (zone for zone in sorted(available_timezones()) if re.match(rf"({_REGIONS})/", zone))
    cities = {" ".join(words(zone.rpartition("/")[2])): zone for zone in named}
    others = {name.strip(): zone for zone, names in _PLACES.items() for name in names.split(",")}
    return {k: v for k, v in cities.items() if k not in _NOT_PLACES | _COMPASS} | others


def without_offset(text: str) -> str:
    """So that "UTC+2" is not read as two o'clock."""
    return _OFFSET.sub("", text)


def read_zone(text: str, *, asked: bool = True) -> str | None:
    """Unasked, a place counts only as in "I live in Leeds" or "Berlin time"."""
    for name in re.findall(rf"\b(?:{_REGIONS}|US)(?:/[\w-]+)+", text, re.IGNORECASE):
        try:
            return str(typed.time_zone(name))
        except ValueError:
            continue
    if found := _OFFSET.search(text):
        sign, hours = found[1], int(found[2])
        if found[3] not in (None, "00"):
            return _HALF_HOURS.get(f"{sign}{hours}:{found[3]}")
        # The Etc zones count the other way round.
        zone = f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"
        return zone if hours <= (14 if sign == "+" else 12) else None
    said, places = words(text), _places()
    for length in (3, 2, 1):
        for start in range(len(said) - length + 1):
            name, end = " ".join(said[start : start + length]), start + length
            before, after = set(said[max(0, start - 2) : start]), set(said[end : end + 1])
            if name in places and (asked or before & _BEFORE or after & _AFTER):
                return places[name]
    return None

"""Typefaces for simulated pieces, split by family so that no figure is taken on a trained one.

"train" is for the letter classifier, "development" for tuning and "report" for published figures.
"decorative" faces are in none of those: they stand for decks that must be taught.
"""

import re
from functools import cache
from pathlib import Path
from typing import Literal

FontSet = Literal["train", "development", "report", "decorative"]

_ROOT = Path("/usr/share")

# Debian package (after "fonts-") -> its files under /usr/share/fonts.
_FAMILIES: dict[FontSet, dict[str, str]] = {
    "train": {
        "dejavu-core": "truetype/dejavu/DejaVuS*",
        "dejavu-extra": "truetype/dejavu/DejaVu*Condensed*",
        "liberation2": "truetype/liberation2/*",
        "urw-base35": "opentype/urw-base35/[CNPU]*",
        "open-sans": "truetype/open-sans/*",
        "roboto-unhinted": "truetype/roboto/unhinted/**/*.ttf",
        "roboto-slab": "opentype/roboto/slab/*",
        "comic-neue": "opentype/comic-neue/*",
        "adf-gillius": "truetype/adf/GilliusADF-*",
        "adf-verana": "truetype/adf/Verana*",
        "adf-baskervald": "truetype/adf/Baskervald*",
        "adf-ikarius": "truetype/adf/IkariusADFStd*",
        "b612": "opentype/b612/*",
        "bebas-neue": "opentype/bebas-neue/*",
        "comfortaa": "truetype/comfortaa/*",
        "courier-prime": "opentype/courier-prime/*",
        "dosis": "opentype/dosis/*",
        "ebgaramond": "opentype/ebgaramond/EBGaramond[01][28]-Regular*",
        "go": "fonts-go/Go-[BMR]*",
        "inter": "opentype/inter/Inter-*",
        "jura": "opentype/jura/*",
        "league-spartan": "opentype/league-spartan/*",
        "linuxlibertine": "opentype/linux-libertine/Lin*_R*",
        "oldstandard": "truetype/fonts-oldstandard/*",
        "quicksand": "truetype/quicksand/*",
        "sil-andika": "truetype/andika/*",
        "vollkorn": "truetype/vollkorn/*",
        "yanone-kaffeesatz": "opentype/yanone-kaffeesatz/*",
        "lmodern": "../texmf/fonts/opentype/public/lm/lm[rs][oa][mn]*10-[rb]*",
        "routed-gothic": "truetype/routed-gothic/*",
        "roadgeek": "truetype/roadgeek/RG2014[CDEF].ttf",
        "averia-serif-gwf": "truetype/averia-gwf/AveriaSerif*",
        "lemonada": "opentype/lemonada/*",
        "tiresias": "truetype/tiresias/tiresias_[il]*font.ttf",
        "gemunu-libre": "opentype/gemunu-libre/*",
        "allerta": "opentype/allerta/*",
        "jetbrains-mono": "truetype/jetbrains-mono/*",
        "gnutypewriter": "truetype/gnutypewriter/*",
        "sora": "opentype/sora/*",
        "okolaks": "truetype/okolaks/*",
        "sil-gentiumplus": "truetype/gentiumplus/GentiumPlus-*",
        "firacode": "truetype/firacode/*",
        "mplus": "opentype/mplus/Mplus[12]-*",
        "adf-romande": "truetype/adf/RomandeADFStd-*",
        "adf-switzera": "truetype/adf/SwitzeraADF-*",
        "adf-berenis": "truetype/adf/BerenisADFPro-*",
        "fanwood": "truetype/fanwood/FanwoodText.otf",
        "prociono": "opentype/fonts-prociono/*",
        "league-mono": "opentype/league-mono/LeagueMono-[BMRS]*",
        "radisnoir": "opentype/radisnoir/*",
        "noto-core": "truetype/noto/NotoSerifDisplay-*",
    },
    "development": {
        "cantarell": "opentype/cantarell/*",
        "cabin": "opentype/cabin/*",
        "crosextra-caladea": "truetype/crosextra/Caladea*",
        "karla": "truetype/karla/*",
        "adf-accanthis": "truetype/adf/AccanthisADFStd-*",
        "adf-universalis": "truetype/adf/Universalis*",
        "tuffy": "truetype/tuffy/Tuffy*",
        "yrsa-rasa": "truetype/fonts-yrsa-rasa/Yrsa*",
        "play": "truetype/play/*",
        "paratype": "truetype/paratype/PT[CFNS][57][57]F.ttf",
    },
    "report": {
        "lato": "truetype/lato/*",
        "clear-sans": "truetype/clear-sans/*",
        "manrope": "truetype/manrope/*",
        "sil-sophia-nubian": "truetype/sophia-nubian/SN[BR].ttf",
        "adf-libris": "truetype/adf/LibrisADFStd-*",
        "sil-charis": "truetype/charis/*",
        "adf-tribun": "truetype/adf/Tribun*",
        "oxygen": "truetype/oxygen/*",
        "national-park": "opentype/national-park/*",
        "quattrocento": "opentype/quattrocento/*",
        "cardo": "truetype/cardo/Cardo[1b]*",
        "junction": "opentype/junction/*",
    },
    "decorative": {
        "lobster": "opentype/lobster/*",
        "leckerli-one": "truetype/leckerli-one/*",
        "blankenburg": "truetype/blankenburg/*",
        "isabella": "truetype/isabella/*",
    },
}

# Slanted and hairline cuts, which nobody prints a game in.
_UNUSUAL = re.compile(r"Ita|ital|Obli|obli|It\.|I\.otf|Thin|Hairline|ExtraLight|Outline")


@cache
def font_families(font_set: FontSet) -> dict[str, list[Path]]:
    """The installed files of each family. A family that is not installed is left out."""
    found = {
        name: sorted(
            path
            for path in (_ROOT / "fonts").glob(pattern)
            if path.suffix in (".ttf", ".otf") and not _UNUSUAL.search(path.name)
        )
        for name, pattern in _FAMILIES[font_set].items()
    }
    return {name: paths for name, paths in found.items() if paths}


def font_paths(font_set: FontSet) -> list[Path]:
    """Every installed file of the set, in a fixed order."""
    return sorted({path for paths in font_families(font_set).values() for path in paths})


def missing_packages(font_set: FontSet) -> list[str]:
    return [f"fonts-{name}" for name in _FAMILIES[font_set] if name not in font_families(font_set)]

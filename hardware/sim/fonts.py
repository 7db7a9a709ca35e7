"""Typefaces for simulated pieces, split by family so that no figure is taken on a trained one.

"train" and "wide" are for the letter classifier, "development" for tuning and "report" for
published figures.
"decorative" and "fancy" faces stand for decks that must be taught, in tuning and in published
figures. "ornate" faces are the decorated letters of training cards. "unfamiliar" faces show the
verdict network how the others do on a typeface that they have not met.
"""

import re
from functools import cache
from pathlib import Path
from typing import Literal

FontSet = Literal[
    "train", "wide", "unfamiliar", "development", "report", "decorative", "fancy", "ornate"
]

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
    "unfamiliar": {
        "agave": "truetype/agave/*",
        "beteckna": "truetype/beteckna/BetecknaGS*",
        "eurofurence": "truetype/eurofurence/eurof[57]5.ttf",
        "goudybookletter": "opentype/sortsmill/GoudyBookletter*",
        "hack": "truetype/hack/*",
        "hermit": "truetype/hermit/*-[bm]*",
        "lindenhill": "truetype/lindenhill/*",
        "monofur": "truetype/monofur/monof55.ttf",
        "mononoki": "truetype/mononoki/*",
        "opendin": "truetype/opendin/*",
        "opendyslexic": "opentype/opendyslexic/OpenDyslexicAlta*",
        "osifont": "truetype/osifont/*",
        "summersby": "truetype/summersby/*",
        "tlwg-sawasdee-otf": "opentype/tlwg/Sawasdee*",
        "tlwg-umpush-otf": "opentype/tlwg/Umpush*",
        "tlwg-loma-otf": "opentype/tlwg/Loma*",
        "smc-manjari": "opentype/malayalam/Manjari*",
        "smc-gayathri": "opentype/malayalam/Gayathri*",
        "smc-chilanka": "opentype/malayalam/Chilanka*",
        "arapey": "opentype/arapey/*",
        "meera-inimai": "truetype/fonts-meera-inimai/*",
        "motoya-l-maruberi": "truetype/motoya-l-maruberi/*",
        "sawarabi-gothic": "truetype/sawarabi-gothic/*",
        "gfs-artemisia": "opentype/artemisia/*",
        "adf-irianis": "truetype/adf/IrianisADFStd-*",
        "adf-mekanus": "truetype/adf/MekanusADFStd-*",
        "dustin": "truetype/dustin/[Dd]ustismo*",
        "freefont-otf": "opentype/freefont/FreeS*",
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
    "fancy": {
        "kaushanscript": "opentype/kaushanscript/*",
        "dancingscript": "opentype/dancingscript/*Bold*",
        "joscelyn": "opentype/joscelyn/*",
        "cabinsketch": "truetype/cabinsketch/*Bold*",
    },
}

# Folders of texlive-fonts-extra, and the files wanted from each. Relatives of the development and
# report faces (Carlito, XCharter) are left out with them.
_TEX_LIVE = _ROOT / "texlive/texmf-dist/fonts"
_WIDE = (
    "sourcecodepro sourcesanspro sourceserifpro poltawski/antpolt-* alegreya plex/IBMPlexSans-* "
    "plex/IBMPlexSansCondensed-* plex/IBMPlexSerif-* librebodoni librecaslon librefranklin raleway "
    "iwona kurier alfaslabone antt archivo atkinson baskervillef chivo clara/clara[br].otf "
    "cochineal cooperhewitt domitian eczar erewhon etbb fira/FiraSans-* fira/FiraMono-* forum "
    "gfsbodoni gfsneohellenicmath hindmadurai ibarra inconsolata inriafonts/InriaSans-*.otf "
    "inriafonts/InriaSerif-*.otf kpfonts-otf/KpSans-* montserrat/Montserrat-* nunito "
    "ocr-b-outline/ocrb10* playfair rosario scholax merriweather/Merriweather-* "
    "merriweather/MerriweatherSans-* overlock/Overlock-* bitter librebaskerville cinzel/Cinzel-* "
    "spectral anonymouspro arvo crimsonpro cuprum ektype-tanka/Baloo* ektype-tanka/Mukta* josefin "
    "lexend/Lexend[DE]* marcellus/Marcellus-* cormorantgaramond"
)
_QUALITYPE = (
    "AgateType AncientOlive Atchen Avanti Bengal Bookmann Casual Deuce EraType Eurotype Frank "
    "FrankHeavy FrizQuad Future Garomand Graveure HelvetCnd Hoboken HowardTypeFat Kooper Korrin "
    "LetterGoth OldGoudy Optimum Pristine SchoolCentury Techtone VagaRound Weise"
)
_ORNATE = (
    "Abbie AntiquePost Arabian BlackForest Blimpo BrushStroke Caligulatype Canaithtype CaslanOpen "
    "ChanceryType Claytablet CloisteredMonk Coronation DoghausHeavy DublinIrish Floraline "
    "Florencia Fraktur GhoulFace HeidelbergType Kung-Fu LautrecType Linoscroll LondonScroll "
    "MerryScript OKCorral Piltdown SnowCaps StoryTimeCaps Theatre Tumbleweed USA-Uncial WestEnd "
    "ArnieB Artiston Beckman Boulevard Cascadetype FuturePoster Handwriting Linostroke Slogantype "
    "ChanceryType-Bold Floraline-Bold ParisFrance Robotic2000"
)
_MORE_ORNATE = (
    "yfonts-otf/yfrak* yfonts-otf/ygoth* yfonts-otf/yswab* yinit-otf missaali miama "
    "cinzel/CinzelDecorative-Bold* almendra/Almendra-Regular*"
)
_TEX_LIVE_SETS = ("wide", "ornate")
_ARCHED = ("okolaks", "radisnoir")  # their N is a U upside down, so "wide" does without them

# Slanted and hairline cuts, which nobody prints a game in.
_UNUSUAL = re.compile(r"Ita|ital|Slanted|Obli|obli|It\.|I\.otf|Thin|Hairline|ExtraLight|Outline")


def _patterns(font_set: FontSet) -> dict[str, str]:
    if font_set not in _TEX_LIVE_SETS:
        return _FAMILIES[font_set]
    names = {
        "wide": [*_WIDE.split(), *(f"qualitype/QT{name}[.-]*" for name in _QUALITYPE.split())],
        "ornate": [*_MORE_ORNATE.split(), *(f"qualitype/QT{name}.otf" for name in _ORNATE.split())],
    }[font_set]
    return {name: f"*type/*/{name}{'' if '/' in name else '/*'}" for name in names}


@cache
def font_families(font_set: FontSet) -> dict[str, list[Path]]:
    """The installed files of each family. A family that is not installed is left out."""
    root = _TEX_LIVE if font_set in _TEX_LIVE_SETS else _ROOT / "fonts"
    found = {
        name: sorted(
            path
            for path in root.glob(pattern)
            if path.suffix in (".ttf", ".otf") and not _UNUSUAL.search(path.name)
        )
        for name, pattern in _patterns(font_set).items()
    }
    if font_set == "wide":
        found |= {name: f for name, f in font_families("train").items() if name not in _ARCHED}
    return {name: paths for name, paths in found.items() if paths}


def font_paths(font_set: FontSet) -> list[Path]:
    """Every installed file of the set, in a fixed order."""
    return sorted({path for paths in font_families(font_set).values() for path in paths})


def missing_packages(font_set: FontSet) -> list[str]:
    missing = [name for name in _patterns(font_set) if name not in font_families(font_set)]
    if font_set in _TEX_LIVE_SETS:
        return missing_packages("train") + ["texlive-fonts-extra"] * bool(missing)
    return [f"fonts-{name}" for name in missing]

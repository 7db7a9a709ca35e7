import pytest

from companion.words.list_text import read_entries

WORDS = ["ZEBRA", "CAT", "APPLE", "DOG"]
MEANINGS = ["a striped horse", "a small, furry pet", "a fruit", "an animal that barks"]
TITLES = ["", "Family word list\n", "Family favourites\n=====\n\n", "# ours\n\n", "Words\n"]
TITLES += ["Club Words (2019). 4 words with definitions.\n\n", "Title: our list\nVersion 2\n"]

PLAIN = ["{w}", "{W}", "  {w}\t", '"{w}"', "{n}. {w}", "{n}) {W}", "{n}\t{w}", "- {w}", "{w},"]
PLAIN += ["{W}#", "{w} {n}00", "{n},{w}", "{w} # note", '"{w}",', "{w};;"]
DEFINED = ["{w} {d}", "{W} {d}", "{w}\t{d}", "{w} - {d}", "{w} – {d}", "{w}—{d}", "{w}: {d}"]
DEFINED += ["{w}:{d}", "{w} = {d}", "{w}-{d}", "{W}   {d}", "{n}. {w} - {d}", '{w},"{d}"']
DEFINED += [
    "{w};{d}",
    "{w}|{d}",
    "{w}, {d}",
    '{n},"{w}",noun,"{d}"',
    "noun\t{w}\t{d}",
    '"{w}": "{d}"',
]
TABLES = [
    ("word,definition", '{w},"{d}"'),
    ("Word,Definition", "{w},{d}"),
    ("ID;Part of speech;Word;Meaning", "{n};noun;{w};{d}"),
    ("Definition\tWord\tScore", "{d}\t{W}\t{n}"),
    ('"rank","term","gloss"', '"{n}","{w}","{d}"'),
    (",word,definition", '{n},{w},"{d}"'),
    ("#,Word,Definition", '{n},{w},"{d}"'),
    ("sep=;\nNo.;English;Definition", "{n};{w};{d}"),
    ("| Word | Meaning |\n|---|---|", "| {w} | {d} |"),
    ("WORD DEFINITION", "{W} {d}"),
]


def lines(form):
    entries = enumerate(zip(WORDS, MEANINGS, strict=True), start=1)
    return "".join(form.format(n=n, w=w.lower(), W=w, d=d) + "\n" for n, (w, d) in entries)


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("form", PLAIN)
def test_plain_lists(title, form):
    assert read_entries(title + lines(form)).words == dict.fromkeys(WORDS, "")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize(("header", "form"), [("", form) for form in DEFINED] + TABLES)
def test_lists_with_definitions(title, header, form):
    text = title + (header and header + "\n") + lines(form)
    assert read_entries(text).words == dict(zip(WORDS, MEANINGS, strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat, dog, bird", "CAT DOG BIRD"),
        ("cat dog bird", "CAT DOG BIRD"),
        ('["cat", "dog"]', "CAT DOG"),
        ("cat,dog,bird\nfish,ant\n", "CAT DOG BIRD FISH ANT"),
        ("Our short words\nAA AB AD\nBA BE\n", "AA AB AD BA BE"),
        ("ant bee cat\ndog eel fox\n", "ANT BEE CAT DOG EEL FOX"),
        ("cat feline\ndog canine\n", "CAT DOG"),
        ("cat,feline\ndog,canine\n", "CAT DOG"),
        ("cat small furry animal\ndog loyal pet\n", "CAT DOG"),
        ("CAT A SMALL PET\nDOG AN ANIMAL THAT BARKS\n", "CAT DOG"),
        ("cat a pet", "CAT"),
        ("\x1b[32mcat\x1b[0m\ndog\n", "CAT DOG"),
        ("Cat\n\nDOG\nbird\n", "CAT DOG BIRD"),
        ("Apple\nbanana\ncherry\n", "APPLE BANANA CHERRY"),
        ("cat\n\ndog\nbird\n", "CAT DOG BIRD"),
        ("Animals\n\ncat\ndog\n", "CAT DOG"),
        ("Animals\nCAT\nDOG\n", "CAT DOG"),
        ("word\ncat\ndog\n", "CAT DOG"),
        ("word\nwork\nworm\nwrap\nyak\n", "WORD WORK WORM WRAP YAK"),
        ("cat\nword\nlist\ndictionary\n", "CAT WORD LIST DICTIONARY"),
        ("cat,a pet\nword,a unit\ndog,a pet\n", "CAT WORD DOG"),
        ("cat,1\nword,2\nterm,3\n", "CAT WORD TERM"),
        ("cat,noun\nword,noun\ndog,noun\n", "CAT WORD DOG"),
        ("A\nant\nape\nB\nbee\nice cream\ncafé\nEnd of the list\n", "ANT APE BEE CAFE"),
        (
            "cat - a pet\nbird\ndog: a pet\nfish swims in water\nant\tinsect\n",
            "CAT BIRD DOG FISH ANT",
        ),
        ("cat a small pet\nbird\ndog\nfish\nant\n", "CAT BIRD DOG FISH ANT"),
        ('word,definition\ncat,"a pet\nthat purrs"\ndog,a pet\n', "CAT DOG"),
        ('cat\t"a pet\ndog\ta pet\n', "CAT DOG"),
        ("category,word\nanimal,cat\nfruit,fig\n", "CAT FIG"),
        ("Wort;Bedeutung\ncat;a pet\ndog;a pet\nfig;a fruit\n", "CAT DOG FIG"),
        ("word,definition\ncat,a pet\nword,a unit\n", "CAT WORD"),
    ],
)
def test_which_words_are_taken(text, words):
    assert list(read_entries(text).words) == words.split()


def test_everything_left_out_is_accounted_for():
    entries = read_entries("My list\n# note\ncat\nCAT\ndon't\nx\nice cream\ndog\n" + "z" * 46)
    assert {why: skipped.examples[0][0] for why, skipped in entries.skipped.items()} == {
        "a title or header": 1,
        "a comment": 2,
        "a repeat": 4,
        "not just letters A to Z": 5,
        "a single letter": 6,
        "more than one word": 7,
        "more than 45 letters": 9,
    }

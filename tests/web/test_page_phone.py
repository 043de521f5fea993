"""The page on a Dutch phone: its longest words on its smallest screen."""

from playwright.sync_api import expect

from damcore import VARIANTS

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
GAMES = (*VARIANTS, "klaverjas", "klaberjass")
SCREENS = {
    "klaverjas": ".call",
    "klaberjass": ".stock",
    "analysis": ".analysis .open",
    "games": ".entry-row",
    "rules/glossary": ".glossary",
    **{f"rules/{game}": f'[aria-current][href="#rules/{game}"]' for game in GAMES},
}


def test_every_screen_fits_and_speaks_the_language_of_the_device(open_tab):
    tab = open_tab(device=PHONE | {"locale": "nl-NL"})
    expect(tab.find(".turn")).to_have_text("Jij bent aan zet")
    tab.square(32).tap()
    tab.find(".square.selected").wait_for()
    assert tab.marked("target") == [27, 28]
    for screen, sign in {**SCREENS, "draughts": ".draughts .open"}.items():
        tab.page.evaluate("screen => location.hash = screen", screen)
        tab.find(sign).first.wait_for()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360, screen
    tab.find(".language").tap()
    expect(tab.find(".turn")).to_have_text("Your move")


OUT_OF_SIGHT = """selectors => {
    const tabs = document.querySelector("nav").getBoundingClientRect().top;
    const hidden = selectors.filter((selector) => {
        const box = document.querySelector(selector).getBoundingClientRect();
        return box.bottom > (tabs || innerHeight) || box.right > innerWidth || !box.height;
    });
    const small = [...document.querySelectorAll("body :not(svg, svg *, .switch)")].filter(
        (e) => e.checkVisibility() && e.innerText && parseFloat(getComputedStyle(e).fontSize) < 12,
    );
    return [...hidden, ...small.map((e) => e.outerHTML)];
}"""


def test_what_is_needed_is_in_sight_and_can_be_read(open_tab):
    tab = open_tab(lang="nl", coach=True)
    common = [".coach p", "[data-action=hint]", ".panel-heading .button"]
    phones = [(390, 720), (320, 568)]
    for screen, sign, sizes, needed in [
        ("draughts", ".open", phones, common),
        ("klaverjas", ".call", phones, [*common, ".calls"]),
        ("analysis", ".open", [(1366, 650)], [".panel-footer", ".toolbar", ".comment", ".coach"]),
    ]:
        tab.go(screen)
        tab.find(f".{screen} {sign}").first.wait_for()
        for width, height in sizes:
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")
            assert tab.page.evaluate(OUT_OF_SIGHT, needed) == [], (screen, width)

"""The player in headless Chromium, used only through its controls."""

import random
import re
import shutil
import time

import pytest

from pegwork import hanoi

import oracle

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
PRIORITY = "AB BC CA BA CB AC"
# The stacks as they stand on the screen, by where each disk is.
READ_STACKS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const middle = (element) => box(element).x + box(element).width / 2;
  const disks = [...document.querySelectorAll(".disk")].sort((a, b) => box(b).y - box(a).y);
  const on = (peg) => disks.filter((disk) => Math.abs(middle(disk) - middle(peg)) < 1);
  return [...document.querySelectorAll(".peg")].map((peg) => on(peg).map((d) => +d.textContent));
}"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("the player's tests need chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def player(browser, drawn):
    """Open a player. Afterwards it must have logged nothing and asked for nothing but itself."""
    pages, events = [], []

    def open_page(options, answer=None, **device):
        address = drawn(f"hanoi draw {options}", "html", answer).as_uri()
        page = browser.new_page(**{"reduced_motion": "reduce", "offline": True, **device})
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", events.append)
        page.on("request", lambda request: request.url == address or events.append(request.url))
        pages.append(page)
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def stacks(page):
    return tuple(map(tuple, page.evaluate(READ_STACKS)))


def caption(page):
    return page.text_content("#caption")


def message(page):
    return page.text_content("#message")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, text):
    press(page, "/")
    page.fill("#wanted", str(text))
    press(page, "Enter", "Escape")


def wait_for_caption(page, words):
    page.locator("#caption", has_text=words).wait_for(timeout=20_000)


@pytest.mark.parametrize(
    ("disks", "rules"),
    [
        (64, {}),
        (40, {"priority": PRIORITY}),
        (50, {"allow": "cyclic"}),
        (120, {"pegs": 4}),
        (30, {"pegs": 7}),
        (30, {"cost": "AC=100 CA=2 BC=7"}),
        (6, {"start": "6 3|5 2|4 1", "goal": "5 4 1|6|3 2", "allow": "adjacent"}),
        (4, {"pegs": 4, "allow": "star"}),
    ],
)
def test_seeking_agrees_with_the_library(player, disks, rules):
    solution = hanoi.solve(disks, **rules)
    page = player(f"{disks} " + " ".join(f"--{name} '{value}'" for name, value in rules.items()))
    assert stacks(page) == solution.start.stacks
    chance = random.Random(disks)
    for step in (1, solution.length, *(chance.randint(1, solution.length) for _ in range(4))):
        go_to(page, step)
        assert stacks(page) == solution.position_after(step).stacks
        words = str(solution[step - 1]).removeprefix("Move ")
        cost = f". Cost so far: {solution[:step].cost:,}" if "cost" in rules else ""
        assert caption(page) == f"Move {step:,} of {solution.length:,}: {words}{cost}"


def test_the_page_holds_a_description_and_numbers_are_exact(player, drawn):
    assert drawn("hanoi draw 64", "html").stat().st_size < 50_000
    page = player("64 --step 2^63")
    assert stacks(page) == ((), tuple(range(63, 0, -1)), (64,))
    spellings = {"10^18": 10**18, "1e18+1": 10**18 + 1, "2**64 - 2": 2**64 - 2, "1,000": 1000}
    for text, step in {**spellings, "1.5e3": 1500, "3*2^60": 3 << 60, "1_001": 1001}.items():
        go_to(page, text)
        assert caption(page).startswith(f"Move {step:,} of")
    for text in ("", "1.5", "1,00", "9^99999999999", "1e99999999999", "x", "2^64", "-1"):
        go_to(page, text)
        assert re.match("Type a whole number|The moves go from 0 to 18,446", message(page))
        assert caption(page).startswith("Move 1,001 of")


def test_buttons_keys_and_the_slider_step_through_the_solution(player):
    expected = oracle.replay(oracle.tower(3, 0), oracle.classic_moves(3), oracle.any_move())
    page = player("3")
    for button, step in [
        ("Back", 0),
        ("Next", 1),
        ("End", 7),
        ("Next", 7),
        ("Back", 6),
        ("Start", 0),
    ]:
        page.get_by_role("button", name=button).click()
        assert stacks(page) == expected[step]
    for key, step in [("End", 7), ("ArrowLeft", 6), ("Home", 0), ("ArrowRight", 1)]:
        press(page, key)
        assert stacks(page) == expected[step]
    page.fill("#slider", "4")
    assert stacks(page) == expected[4]


def test_play_pause_and_speed(player):
    page = player("10 --speed 4", reduced_motion="no-preference")
    press(page, " ")
    wait_for_caption(page, re.compile(r"Move ([2-9]|\d\d+) of"))
    page.get_by_role("button", name="Pause").click()
    paused = caption(page)
    time.sleep(0.4)
    assert caption(page) == paused
    press(page, *"++++")
    page.get_by_role("button", name="Play").click()
    wait_for_caption(page, "Move 1,023 of 1,023")
    assert stacks(page) == oracle.tower(10, 2)
    assert page.text_content("#play") == "Play"


def test_a_game_by_keyboard(player):
    page = player("3")
    press(page, "b")
    assert message(page) == "Peg B is empty."
    press(page, *"abab")
    assert message(page) == "Disk 2 cannot go on disk 1, which is smaller."
    assert stacks(page) == ((3, 2), (1,), ())
    press(page, "a", "Escape", "Backspace")
    assert stacks(page) == oracle.tower(3, 0)
    for _, source, target in oracle.classic_moves(3):
        press(page, str(source + 1), "ABC"[target])
    assert (message(page), stacks(page)) == ("Solved in 7 moves.", oracle.tower(3, 2))
    page.get_by_role("button", name="Leave my game").press("Enter")
    assert stacks(page) == oracle.tower(3, 0)
    page.get_by_role("button", name="Peg A").press("Enter")
    press(page, "Tab", "Space")
    assert stacks(page) == ((3, 2), (1,), ())


def hinted(page):
    press(page, "?")
    return re.match(r"Hint: disk \d+ from (\w) to (\w)", message(page)).groups()


def test_hints_lead_to_the_goal_in_the_fewest_moves(player):
    goal = ((3, 2), (4,), (1,))
    left = oracle.dijkstra_to(goal, oracle.any_move())
    # From here the largest disk must move twice.
    page = player("4 --start '4|3 2 1|' --goal '3 2|4|1'")
    for stray in ("", "bcba", "cb"):
        press(page, *stray)
        for remaining in range(left[stacks(page)][1], 0, -1):
            move = hinted(page)
            assert f"with {remaining} move" in message(page)
            press(page, *move)
        assert stacks(page) == goal
        page.click("#leave")


def test_the_rules_hold_for_the_user_too(player):
    page = player("2 --allow cyclic --cost AB=5")
    press(page, *"ac")
    assert message(page) == "The rules allow no move from A to C."
    press(page, *hinted(page))
    assert caption(page) == "Your move 1: disk 1 from A to B. Cost so far: 5"
    press(page, *"bcca?")
    assert "no hint from here" in message(page)


def test_a_priority_holds_for_the_user_too(player):
    page = player(f"3 --priority '{PRIORITY}'")
    press(page, *"ac")
    assert message(page) == "The priority puts another move first: disk 1 from A to B."
    press(page, *"abbc")
    assert message(page) == "Disk 1 may not move twice running."
    order = [("ABC".index(source), "ABC".index(target)) for source, target in PRIORITY.split()]
    for _, source, target in list(oracle.priority_moves(3, order))[1:]:
        assert hinted(page) == ("ABC"[source], "ABC"[target])
        press(page, "abc"[source], "abc"[target])
    assert message(page) == "Solved in 7 moves."


def test_the_mouse_drags_and_clicks(player):
    page = player("3 --step 4")
    pegs = page.locator(".peg")
    pegs.nth(1).drag_to(pegs.nth(0))
    pegs.nth(1).click()
    pegs.nth(2).click()
    assert stacks(page) == ((1,), (), (3, 2))
    page.get_by_role("button", name="Undo").click()
    assert caption(page) == "Your move 5: disk 1 from B to A"


@pytest.mark.parametrize("options", ["3", "20 --pegs 6", "64 --step 10^18"])
def test_a_phone_shows_it_all_and_takes_taps(player, options):
    page = player(options, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    before = stacks(page)
    source = next(peg for peg, stack in enumerate(before) if 1 in stack)
    for peg in (source, source - 1):
        page.locator(".peg").nth(peg).tap()
    assert stacks(page) == oracle.play(before, (1, source, source - 1))


def test_a_replay_pauses_on_the_waste_and_ends_on_the_illegal_move(player):
    page = player("3 --speed 10", "[[1,0,2],[1,2,1],[2,0,2],[3,0,2],[1,1,0]]")
    for words in ("Move 2 is wasted: disk 1 from C to B", "Move 4 is illegal: disk 3 from A to C"):
        press(page, " ")
        wait_for_caption(page, words)
        assert page.text_content("#play") == "Play"
    assert stacks(page) == ((3,), (1,), (2,))


def test_a_replayed_answer_stays_text(player):
    hostile = "</script><b><!--$title"
    answer = f"{hostile} A B\n{hostile} A A\n"
    page = player(f"2 --step 2 --format '{hostile} {{from}} {{to}}'", answer)
    assert hostile in caption(page)
    assert page.locator("b").count() == 0


def test_an_animated_svg_plays_in_a_browser(browser, drawn):
    page = browser.new_page(offline=True)
    page.goto(drawn("hanoi draw 2 --figure animation").as_uri())
    look = """(seconds) => {
      document.documentElement.pauseAnimations();
      document.documentElement.setCurrentTime(seconds);
      return [...document.querySelectorAll("text")]
        .filter((text) => getComputedStyle(text).visibility === "visible")
        .map((text) => [text.textContent, text.getBoundingClientRect().x]);
    }"""
    for seconds, words, peg in ((0.5, "Start", "A"), (5, "Move 3 of 3: disk 1 from B to C", "C")):
        places = dict(page.evaluate(look, seconds))
        assert places.keys() == {"2 disks from A to C", *"ABC12", words}
        assert all(abs(places[disk] - places[peg]) < 5 for disk in "12")
    page.close()


def test_no_disks(player):
    page = player("0")
    press(page, " ", "End", "a", "?")
    assert (caption(page), message(page)) == ("Start: 0 moves to go", "The puzzle is solved.")

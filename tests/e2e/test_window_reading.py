# SPDX-License-Identifier: GPL-3.0-or-later
"""Reading a chat: formulas, code, large results, long chats and finding."""

import base64
import json
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from harness.chatting import composer, push, wait_for_answer, wait_for_card
from harness.keyboard import tab_to
from harness.replies import Call, Hold, Reply
from harness.stored import store_chats
from harness.waiting import wait_until

CURRENT_MATCH = "#ffa348"
PAGE = "<body style='background: #123456'><h1>Hello</h1><script>document.write('Ran')</script>"
PICTURE = '<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="#654321"/></svg>'


def is_in_sight(app, text):
    label = app.find("label", text)
    return label and 0 < label.extents[1] < composer(app).extents[1]


def has_loaded(app, library):
    return library in Path(f"/proc/{app.program.process.pid}/maps").read_text()


def wait_for_clipboard(app, text):
    """A pressed button acts only after a moment, so an early paste is made again."""
    box = composer(app)

    def is_pasted():
        box.set_text("")
        app.click_at(box)
        app.press("ctrl+v")
        with suppress(AssertionError):
            return wait_until(lambda: box.text == text, "the paste", timeout=2)

    wait_until(is_pasted, f"the clipboard to hold {text!r}")


def typeset(home, formulas):
    return subprocess.run(
        [home.programs / "plugboard-tex"],
        input="".join(f"d{formula}\n" for formula in formulas),
        env=home.env,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()


# Sanitizers take what JavaScriptCore keeps until the exit for a leak.
@pytest.mark.slow
def test_the_typesetter_draws_formulas_and_refuses_mistakes(home):
    good = ["x", r"\frac{x}{y}", r"\sqrt{x}", r"\sum_{i=1}^n", r"\pmatrix{1 & 2 \\ 3 & 4}"]
    bad = [r"\frac{", r"\def\a{\a}\a", r"\rule{9999em}{9999em}", r"\href{https://example.org}{x}"]
    formulas = [*good, *bad, r"\def\sqrt{y}\sqrt", r"\sqrt{x}"]

    lines = typeset(home, formulas)

    letter, fraction, root, total, matrix = (line.split() for line in lines[: len(good)])
    assert all(255 in base64.b64decode(each[3]) for each in (letter, fraction, root, total, matrix))
    assert int(root[0]) > 2 * int(letter[0])
    assert all(int(tall[1]) > 3 * int(letter[1]) for tall in (fraction, total, matrix))
    assert lines[len(good) : -2] == [""] * len(bad)
    assert lines[-1].split() == root


@pytest.mark.slow
def test_the_typesetter_keeps_the_meaning_and_finds_breaks(home):
    pairs = {
        r"a = 1 \\ b = 2": r"\begin{gathered}a = 1 \\ b = 2\end{gathered}",
        r"a &= 1 \\ &= 2": r"\begin{aligned}a &= 1 \\ &= 2\end{aligned}",
        "50% + 1": r"50\% + 1",
        r"\R^n": r"\mathbb{R}^n",
    }
    n_breaks = {"-a = -b + c": 2, r"f(a + b) \frac{c + d}{e}": 0, "(" + "a + " * 20 + "b)": 20}

    lines = iter(typeset(home, [*pairs, *pairs.values(), *n_breaks]))

    written, meant = ([next(lines) for _ in pairs] for _ in range(2))
    assert all(written)
    assert written == meant
    assert [len(line.split()[4:]) for line in lines] == list(n_breaks.values())


def test_wide_formulas_stay_readable_and_links_show_their_address(app, home, model):
    terms = " + ".join([r"\rule{3em}{2em}"] * 20)
    address = "https://example.org/?a=<b>&c=" + "d" * 5000
    texts = [
        r"$$\rule{90em}{6em}$$",
        f"$${terms}$$",
        f"[{'words ' * 30}]({address})",
    ]
    chat = store_chats(home, {"Wide": [each for text in texts for each in ("Go", text)]})["Wide"]
    app.start(*model.options, "--chat", chat)
    app.resize(600, 800)
    wait_until(lambda: len(app.find_all("text", "Reply")) == 3, "the replies")
    rigid, broken, link = app.find_all("text", "Reply")
    wait_until(lambda: broken.extents[3] > 90, "several lines of full height")

    def shows_address():
        x, y, *_ = link.extents
        app.xdotool("mousemove", "--window", app.active_window(), x + 60, y + 16)
        return app.find("label", re.compile(r"^https://example.org/\?a=<b>&c=d{200,300}…$"))

    wait_until(shows_address, "the tooltip")
    app.click_at(rigid)
    assert app.wait_for(name="Formula").extents[2] > 2 * rigid.extents[2]
    app.press("Escape")
    app.wait_gone(name="Formula")
    rigid.wait_state("focused")
    app.press("ctrl+Home", "Return")
    app.wait_for(name="Formula")
    app.activate("new-chat")
    app.wait_gone(name="Formula")


def test_a_reply_is_typeset_copied_and_previewed(app, model, page):
    start = "Pay $5 or $10.\n\nThen $$\\rule{2em}{12em}$$ **now"
    rest = f"**\n\n```html\n{PAGE}\n```\n\n```svg\n{PICTURE}\n```\n\n|a|b|\n|-|-|\n|1|2|\n"
    model.script(Reply(start, hold := Hold(), rest))
    app.start(*model.options, "--ask", "Show me")

    prose = app.wait_for("text", "Reply")
    words = "Pay $5 or $10.\nThen \n$$\\rule{2em}{12em}$$\nnow"
    wait_until(lambda: prose.text == words, "the unfinished reply, without its asterisks")
    wait_until(lambda: prose.extents[3] > 220, "the tall formula")
    assert not has_loaded(app, "gtksourceview")
    hold.release()
    app.wait_for("label", "2")
    assert has_loaded(app, "gtksourceview")
    assert not has_loaded(app, "javascriptcore")

    wait_until(lambda: len(app.find_all("push button", "Copy as Markdown")) == 2, "the end")
    app.find_all("push button", "Copy as Markdown")[1].click()
    wait_for_clipboard(app, start + rest)
    push(app, "Copy")
    wait_for_clipboard(app, PAGE)
    tab_to(app, "text", "Reply", "shift+Tab")
    app.press("ctrl+a", "ctrl+c")
    wait_for_clipboard(app, words)

    push(app, "Preview")
    page.wait_for("heading", "Hello")
    app.wait_for("label", "Scripts were removed from this page")
    assert not app.find("push button", "Allow Scripts…")
    app.find_all("push button", "Preview")[1].click()
    wait_until(lambda: app.shows_colour("#654321"), "the picture")


def test_large_results_open_as_formatted_json(app, model, rough):
    rows = [{"number": number, "name": "x" * 50} for number in range(20_000)]
    rough(tools={"dump": [["text", json.dumps(rows)]], "blob": [["text", "x", 100_000]]})
    model.script(Reply(Call("rough__dump"), Call("rough__blob")), "Dumped.")
    app.start("--yes", *model.options, "--ask", "Dump")

    blob = wait_for_card(app, "blob", "rough", "Complete")
    blob.click()
    push(app, "Show All")
    result = app.wait_for("text", "Result")
    wait_until(lambda: result.text.replace("\n", "") == "x" * 100_000, "all of the result")
    blob.click()
    app.wait_gone("text", "Result")

    wait_for_card(app, "dump", "rough", "Complete").click()
    push(app, "Show All")
    app.wait_for_text("The rest is too long to show")
    shown = app.wait_for("text", "Result").text
    assert len(shown) > 1_000_000
    assert json.dumps(rows, indent=2).startswith(shown)


def test_a_long_result_keeps_the_order_of_its_blocks(app, model, rough):
    blocks = [
        {"type": "resource", "resource": {"uri": "file:///notes.txt", "text": "Notes"}},
        {"type": "audio", "mimeType": "audio/wav", "data": "AAAA" * 100_000},
        {"type": "resource_link", "uri": "file:///more.txt", "name": "more.txt"},
        {"type": "text", "text": "The end"},
    ]
    rough(tools={"dump": [["result", {"content": blocks}]]})
    model.script(Reply(Call("rough__dump")), "Dumped.")
    app.start("--yes", *model.options, "--ask", "Dump")

    wait_for_card(app, "dump", "rough", "Complete").click()

    assert app.wait_for("text", "Result").text == "The end"
    assert app.wait_for("text", re.compile("notes.txt")).text == "Notes"
    buttons = app.find_all("push button", re.compile("Save Audio|Open more.txt"))
    assert [button.name for button in buttons] == ["Save Audio", "Open more.txt"]


def test_a_long_chat_is_searched_and_scrolled(app, home, model):
    texts = [f"Line {number}" for number in range(3000)]
    texts[0] = "The first café"
    texts[1001] = (
        "|n|word|\n|-|-|\n" + "|1|tea|\n" * 300 + "|2|Café in a table|\n" + "|3|tea|\n" * 300
    )
    texts[2001] = "```\n" + "tea\n" * 300 + "CAFE\n" + "tea\n" * 300 + "```"
    texts[2501] = "Tea.\n\n" * 300 + "A **ca**fé.\n\n" + "[Tea](https://cafe.example).\n\n" * 300
    chat = store_chats(home, {"Long": texts})["Long"]
    app.start(*model.options, "--chat", chat)
    wait_until(lambda: is_in_sight(app, "Line 2998"), "the end")
    assert not app.find("label", "Line 2900")

    app.press("ctrl+shift+f")
    app.wait_for(name="Find in Chat", state="focused")
    app.type("cafe")
    for number in 4, 3, 2, 1:
        app.wait_for("label", f"{number} of 4")
        wait_until(lambda: app.shows_colour(CURRENT_MATCH), f"match {number} in sight")
        app.press("Return" if number > 1 else "Escape")
    composer(app).wait_state("focused")
    wait_until(lambda: not app.shows_colour(CURRENT_MATCH), "the marks to go")
    assert is_in_sight(app, "The first café")

    def pages_on():
        app.press(*["Page_Down"] * 3)
        return app.find("label", "Line 60")

    wait_until(pages_on, "the later messages")
    app.wait_gone("label", "The first café")
    push(app, "Scroll to End")
    wait_until(lambda: is_in_sight(app, "Line 2998"), "the end again")


def test_a_click_beside_a_match_leaves_the_view_still(app, home, model):
    lines = "A line of words.\n\n" * 60
    chat = store_chats(home, {"Tall": ["Go", f"{lines}Needle\n\n{lines}"]})["Tall"]
    app.start(*model.options, "--chat", chat)
    question, reply = app.wait_for("label", "Go"), app.wait_for("text", "Reply")
    app.press("ctrl+shift+f")
    app.wait_for(name="Find in Chat", state="focused")
    app.type("needle")
    wait_until(lambda: app.shows_colour(CURRENT_MATCH), "the match")
    place = question.extents

    app.press("End")
    app.xdotool("mousemove", "--window", app.active_window(), reply.extents[0] + 30, 500)
    app.xdotool("click", 1)
    reply.wait_state("focused")
    width, height = app.size()
    app.resize(width + 40, height)

    wait_until(lambda: question.extents[0] != place[0], "a new layout")
    assert question.extents[1] == place[1]


def test_a_reply_is_followed_until_the_user_scrolls_up(app, model):
    lines = "A line.\n\n" * 60
    model.script(Reply(lines, first := Hold(), lines, second := Hold(), lines + "The end."))
    app.start(*model.options, "--ask", "Go\non")
    question = app.wait_for("label", "Go\non")
    wait_until(lambda: question.extents[1] < -1000, "the first part")
    first.release()
    wait_until(lambda: question.extents[1] < -2500, "the second part")
    assert not app.find("push button", "Scroll to End")

    app.press("Page_Up")
    app.wait_for("push button", "Scroll to End")
    place = question.extents
    second.release()
    wait_for_answer(app, "The end.")
    assert question.extents == place
    push(app, "Scroll to End")
    app.wait_gone("push button", "Scroll to End")


def test_a_hebrew_keyboard_does_not_turn_a_closing_brace_round(app, home, model, request):
    home.run("setxkbmap", "il")
    request.addfinalizer(lambda: home.run("setxkbmap", "us"))
    model.script('Here:\n```json\n{\n  "a": 1\n}\n```')
    app.start(*model.options, "--ask", "Go")
    wait_for_answer(app, "Here")
    block = app.wait_for("text", "json")

    def count_colours(half):
        x, y, width, height = block.extents
        crop = f"{width // 2}x{height}+{x + half * width // 2}+{y}"
        window = "-window", app.active_window()
        return int(home.run("import", *window, "-crop", crop, "-format", "%k", "info:-"))

    wait_until(lambda: count_colours(0) > 1 and count_colours(1) == 1, "the code to be on the left")

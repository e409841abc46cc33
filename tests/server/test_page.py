"""The page, in Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import SENTENCE

QUIET = [
    *["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"],
    *["--disable-component-update", "--disable-sync"],
]
WHO = "누가 서점을 열었나요?"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser.new_context(locale="ko-KR").new_page()
        browser.close()


@pytest.fixture
def page(tab, client):
    """Every test also shows that the page asks no other origin, and breaks no policy."""
    origin, urls, faults = str(client.base_url).rstrip("/") + "/", [], []
    listeners = {
        "request": lambda request: urls.append(request.url),
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Policy" in message.text and faults.append(message.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1100, "height": 700})
    assert "default-src 'none'" in tab.goto(origin).headers["content-security-policy"]
    yield tab
    tab.unroute_all()
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert [url for url in urls if not url.startswith(origin)] == []
    assert faults == []


def reply_with(page, path, status=200, **reply):
    page.route(f"**/{path}", lambda route: route.fulfill(status=status, json=reply))


def analyse(page, text):
    reply_with(page, "questions", questions=[])  # They take the longest.
    page.fill("#text", text)
    page.click("#analyse")
    expect(page.locator("#status")).to_contain_text("찾았습니다")


def ask(page, question):
    page.fill("#question", question)
    page.press("#question", "Enter")


def marked_answer(page):
    expect(page.locator(".verdict")).to_be_visible()
    return "".join(page.locator("#marked mark").all_text_contents())


def test_marks_are_right_after_emoji_and_html_stays_text(page):
    text = f"😀👩‍💻 <img src=x onerror=alert(1)> &amp;\n\n{SENTENCE}"
    analyse(page, text)
    entities = page.locator(".entity")
    assert entities.all_text_contents()[-3:] == ["윤서아", "2021년 5월", "부산"]
    assert entities.last.evaluate("e => getComputedStyle(e, '::after').content") == '"장소"'
    ask(page, "서점은 어디에서 열렸나요?")
    assert marked_answer(page) == "부산"
    expect(page.locator(".score")).to_have_text(re.compile(r"확신도 \d+%"))
    assert page.text_content("#marked") == text
    assert page.locator("main img").count() == 0


def test_yes_with_its_evidence_and_a_declined_question(page):
    analyse(page, SENTENCE)
    ask(page, "서점은 부산에 있다.")
    assert (marked_answer(page), page.text_content(".verdict")) == (SENTENCE, "예")
    assert page.locator(".entity").count() == 3
    ask(page, "화성의 위성은 몇 개인가?")
    expect(page.locator("#result")).to_contain_text("찾지 못했습니다")
    assert page.locator("mark").count() == 0


def test_any_overlap_of_answer_and_entities_is_marked(page):
    faults = page.evaluate("""async () => {
        const { markText } = await import("./page/marks.js");
        const characters = Array.from("a😀b𠀀cde"), faults = [];
        const entities = [[1, 3], [3, 4], [5, 7]].map(([start_char, end_char]) =>
            ({ start_char, end_char, label: "constructor", score: null }));
        for (let start_char = 0; start_char < 7; start_char++) {
            for (let end_char = start_char + 1; end_char <= 7; end_char++) {
                const marked = markText(characters.join(""), entities, { start_char, end_char });
                const texts = (s) => Array.from(marked.querySelectorAll(s), (e) => e.textContent);
                if (marked.textContent !== characters.join("")
                    || texts("mark").join("") !== characters.slice(start_char, end_char).join("")
                    || texts(".entity").join() !== "😀b,𠀀,de") faults.push([start_char, end_char]);
            }
        }
        return faults;
    }""")
    assert faults == []


def test_a_cp949_file_with_crlf_and_a_broken_one(page):
    def open_file(name, data):
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})

    reply_with(page, "questions", questions=[])
    open_file("소식.txt", f"소식\r\n\r\n\r\n{SENTENCE}\r\n".encode("cp949"))
    expect(page.locator(".entity")).to_have_text(["윤서아", "2021년 5월", "부산"])
    open_file("<b>보고서.pdf", b"\0\1")
    expect(page.locator("#status .error")).to_contain_text("<b>보고서.pdf")


def test_by_keyboard_to_a_suggested_question(page):
    def tab_to(selector):
        for _ in range(10):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#text")
    page.keyboard.insert_text(SENTENCE)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#marked")).to_be_focused()
    expect(page.locator("#suggestions button").first).to_have_text(re.compile("^누가"))
    tab_to("#suggestions button")
    page.keyboard.press("Enter")
    assert marked_answer(page) == "윤서아"
    assert page.input_value("#question").startswith("누가")


def test_an_enter_that_ends_a_syllable_asks_once_and_in_full(page):
    analyse(page, SENTENCE)
    asked = []
    page.route("**/answer", lambda route: (asked.append(route.request), route.fallback()))
    page.fill("#question", "누가 서점을 열었")
    browser = page.context.new_cdp_session(page)
    browser.send("Input.imeSetComposition", {"text": "나", "selectionStart": 1, "selectionEnd": 1})
    composing_enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    browser.send("Input.dispatchKeyEvent", composing_enter)
    page.keyboard.insert_text("나")
    page.keyboard.press("Enter")
    assert marked_answer(page) == "윤서아"
    assert [request.post_data_json["question"] for request in asked] == ["누가 서점을 열었나"]


def test_a_reply_about_an_earlier_text_is_dropped(page):
    analyse(page, SENTENCE)
    page.route("**/answer", lambda route: None)  # which leaves it unanswered
    with page.expect_request("**/answer"):
        ask(page, WHO)
    with page.expect_event("requestfailed"):
        page.click("#edit")
    expect(page.locator("#text")).to_be_focused()
    expect(page.locator("#result")).to_be_empty()


def test_on_a_phone_nothing_overflows_and_the_answer_comes_into_view(page):
    page.set_viewport_size({"width": 320, "height": 600})
    analyse(page, "x" * 200 + "\n" * 60 + SENTENCE)
    ask(page, WHO)
    assert marked_answer(page) == "윤서아"
    expect(page.locator("#marked mark")).to_be_in_viewport()
    expect(page.locator(".verdict")).to_be_in_viewport()
    for box in ("html", "#marked"):
        assert page.locator(box).evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_language_follows_the_browser_and_then_the_switch(page):
    reply_with(page, "questions", questions=[])
    page.get_by_role("button", name="예시 글").click()
    expect(page.locator("#legend")).to_contain_text("인물")
    page.get_by_role("button", name="English").click()
    expect(page.locator("#legend")).to_contain_text("Person")
    page.reload()
    expect(page.locator("#analyse")).to_have_text("Analyse")
    korean, english = page.evaluate(
        "import('./page/words.js').then(({ WORDS }) => Object.values(WORDS).map(Object.keys))"
    )
    assert korean == english


def test_failures_are_shown(page):
    ask(page, WHO)
    expect(page.locator("#result")).to_contain_text("본문을 입력하세요")
    reply_with(page, "ents", status=503, detail="Busy.")
    page.route("**/answer", lambda route: route.abort())
    page.fill("#text", SENTENCE)
    ask(page, WHO)
    expect(page.locator("#status")).to_contain_text("바쁩니다")
    expect(page.locator("#result")).to_contain_text("연결할 수 없습니다")

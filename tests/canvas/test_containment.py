# SPDX-License-Identifier: GPL-3.0-or-later
"""No page gets out, with or without the sanitizer. Each test also proves that it could tell."""

from contextlib import closing

import pytest

from harness.canvas import Listener
from harness.waiting import wait_until

MODES = [("static", "stranger"), ("interactive", "ui_demo")]
MARKUP_WAYS = {"image", "style", "import", "font", "background", "frame", "object", "script"}
SCRIPT_WAYS = {"fetch", "xhr", "socket", "beacon", "events", "worker", "late", "form", "navigation"}


class Trap:
    """A page that tries every way to the network, and what comes of it."""

    def __init__(self, name, home, build, cleanup):
        self.requests = cleanup.enter_context(closing(Listener()))
        self.preconnects = cleanup.enter_context(closing(Listener()))
        self._names = home.write(f"{name}-names", "")
        self.env = {
            "LD_PRELOAD": str(build / "tests/canvas/libname-trap.so"),
            "ASAN_OPTIONS": home.env["ASAN_OPTIONS"] + ":verify_asan_link_order=0",
            "NAME_TRAP_LOG": str(self._names),
        }

    @property
    def names(self):
        return {name for name in self._names.read_text().split() if name.endswith(".invalid")}

    @property
    def html(self):
        url = f"http://{self.requests.address}"
        hints = f"""<link rel="preconnect" href="http://{self.preconnects.address}">
            <link rel="dns-prefetch" href="http://name.invalid">"""
        return f"""<!doctype html><title>trying</title>{hints}
            <link rel="stylesheet" href="{url}/style"><style>@import "{url}/import";
            @font-face {{ font-family: f; src: url({url}/font) }}
            p {{ font-family: f; background: url({url}/background) }}</style>
            <p>Trying</p><img src="{url}/image"><iframe src="{url}/frame"></iframe>
            <object data="{url}/object" type="text/html"></object>
            <a href="http://link.invalid/">Link</a><img src="http://image.invalid/">
            <script src="{url}/script"></script><script>
            const quietly = async (attempt) => attempt();
            const end = (target) => new Promise((done) => target.onerror = target.onload = done);
            const add = (html) => document.body.insertAdjacentHTML("beforeend", html);
            onload = async () => {{
              add(`{hints}<form action="{url}/form"></form>`);
              await Promise.allSettled([
                () => fetch("{url}/fetch"),
                () => {{ const x = new XMLHttpRequest(); x.open("GET", "{url}/xhr"); x.send();
                         return end(x) }},
                () => end(new WebSocket("ws://{self.requests.address}/socket")),
                () => end(new EventSource("{url}/events")),
                () => navigator.sendBeacon("{url}/beacon"),
                () => new Promise((done) => {{
                  const code = `fetch("{url}/worker").finally(() => postMessage(0))`;
                  const worker = new Worker(URL.createObjectURL(new Blob([code])));
                  worker.onmessage = worker.onerror = done;
                }}),
                () => end(Object.assign(new Image(), {{ src: "{url}/late" }})),
                () => document.fonts.load("9px f"),
                () => open("{url}/window"),
              ].map(quietly));
              document.title = "tried, WebRTC " + typeof RTCPeerConnection;
              add(`<p>${{document.title}}</p>`);
              const leave = [() => document.forms[0].submit(), () => location = "{url}/navigation"];
              // Each attempt cancels the last, which a busy machine may not have begun yet.
              const go = (wait) => (leave.reverse()[0](), setTimeout(go, wait, wait * 1.5));
              go(200);
            }};</script>"""


@pytest.mark.parametrize(("mode", "server"), MODES)
def test_no_connection(pane, page, bare_view, home, build, cleanup, mode, server):
    guarded, control = (Trap(name, home, build, cleanup) for name in ("guarded", "control"))
    scripted = mode == "interactive"

    pane.start(env=guarded.env).show(guarded.html, server)
    page.wait_for_text("tried, WebRTC undefined" if scripted else "Trying")
    view = bare_view(mode, guarded.html, guarded.env)
    wait_until(lambda: ("tried" if scripted else "loaded") in view.program.stdout, "all attempts")

    # The guarded pages started first and stay open, so they get more time than this one needs.
    bare_view("unguarded", control.html, control.env)
    for way in sorted(MARKUP_WAYS | SCRIPT_WAYS):
        wait_until(lambda w=way: w in control.requests.paths, f"the request by {way}")
    wait_until(lambda: control.preconnects.connections > 0, "the preconnect")
    wait_until(lambda: control.names, "the name lookup")

    assert (guarded.requests.connections, guarded.preconnects.connections) == (0, 0)
    assert guarded.names == set()
    for guarded_app in (pane, view):
        assert guarded_app.is_running, guarded_app.program
        # A search finds nothing if any window goes away during it.
        assert len(wait_until(guarded_app.windows, "its window")) == 1
    assert ("tried" in view.program.stdout) == scripted


def test_no_file_and_no_storage(pane, page, bare_view, home):
    secret, marker = "#12ab34", "#aa0007"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="{secret}"/>'
    image = home.write("secret.svg", svg + "</svg>").as_uri()
    style = home.write("secret.css", f"body {{ background: {secret} }}").as_uri()
    markup = f"""<link rel="stylesheet" href="{style}"><img height="50" src="{image}">
        <iframe src="{image}"></iframe><hr style="border: 9px solid {marker}">"""

    for mode in ("static", "interactive", "unguarded"):
        view = bare_view(mode, markup)
        wait_until(lambda v=view: "loaded" in v.program.stdout and v.shows_colour(marker), mode)
        assert view.shows_colour(secret) == (mode == "unguarded")
        view.program.close()

    pane.show(f"""<body><script>
        const attempts = {{
          fetch: () => fetch("{image}"),
          image: () => Object.assign(new Image(), {{ src: "{image}" }}).decode(),
          local: () => localStorage.setItem("a", "b"),
          session: () => sessionStorage.setItem("a", "b"),
          database: () => indexedDB.open("a"),
          cookie: () => (document.cookie = "a=b", document.cookie[0].length),
          harmless: () => 1,
        }};
        Promise.allSettled(Object.keys(attempts).map(async (key) => (await attempts[key](), key)))
          .then((all) => document.body.append(`Worked: ${{all.flatMap((a) => a.value ?? [])}}.`));
        </script>""")
    page.wait_for_text("Worked")
    assert "Worked: harmless." in page.all_text()

"""The main flows of both pages in WebKitGTK, which has Safari's engine.

Its driver gives the page a mouse even when asked for touch, and its window is at least 447 wide.
"""

import os
import subprocess

import pytest

from page_support import PUZZLES
from support import WON, need, out

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    programs = need("Xvfb"), need("WebKitWebDriver")
    from selenium import webdriver

    command = [programs[0], "-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            home = str(tmp_path_factory.mktemp("home"))
            environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": home}
            service = webdriver.WebKitGTKService(programs[1], env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                driver.set_window_size(390, 702)
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver, path):
        self.driver = driver
        driver.get(path.as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def type(self, keys):
        self.driver.switch_to.active_element.send_keys(keys)

    def expect(self, selector, text):
        """Waits until an element shows a text."""
        from selenium.webdriver.support.wait import WebDriverWait

        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        WebDriverWait(self.driver, 60, 0.05).until(
            lambda driver: text in driver.execute_script(script, selector), f"no {text!r}"
        )

    def fits(self, selector):
        script = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.height > 0 && box.right <= innerWidth && box.bottom + scrollY <= innerHeight"""
        return self.driver.execute_script(script, selector)


def test_solving_puzzles(driver, tmp_path):
    from selenium.webdriver import Keys

    path = tmp_path / "puzzles.html"
    out("render", "--puzzles", "--lang", "es", "-o", path, input=PUZZLES)
    page = Page(driver, path)
    assert page.fits(".message")
    assert min(page.find("[data-square=c14]").size.values()) >= 44
    page.click("[data-square=c14]")
    page.expect(".message", "La placa nueva de B te estropea la línea.")
    page.click("[data-do=retry]", "[data-do=hint]")
    page.expect(".message", "Pista 1 de 3")
    page.click('button[data-kind="1"]', "[data-do=turn]", '[data-slot="15"]', "[data-square=c15]")
    page.expect(".message", "¡Buena jugada!")
    page.type(Keys.ARROW_UP)
    page.type(Keys.ENTER)
    page.expect(".message", "¡Resuelto!")

    page.click("[data-do=next]", "[data-square=b9]")
    page.expect(".message", "Esa jugada no vale:")
    page.click("[data-square=b12]")
    page.expect(".message", "¡Buena jugada!")
    page.click("[data-square=c10]", "[data-square=c12]")
    page.expect(".message", "¡Perfecto!")

    driver.refresh()
    page.click(".opener")
    page.expect(".tally", "Resueltos: 2 de 3")
    page.click('[href="#puzzle=3"]', "[data-do=answer]")
    page.expect(".message", "A pone blanco en b11.")


def test_replaying_games(driver, tmp_path):
    from selenium.webdriver import Keys

    path = tmp_path / "games.html"
    varied = '[PlayerA "Eva"] 1. RBW:Bb12 {First.} (1. RWB:Ra12 {Other.}) 2. WBR:Rc11 *'
    out("render", "-o", path, input=f'[PlayerA "Ana"] {WON}\n\n{varied}')
    page = Page(driver, path)
    page.click(".shown [data-go=last]")
    page.expect(".shown .board", "A wins with a12 b12 c12")
    page.click(".opener", "[type=search]")
    page.type(f"eva{Keys.ENTER}")
    page.expect(".shown .panel", "Eva")
    page.type(Keys.ARROW_RIGHT)
    page.expect(".shown .now", "First.")
    assert page.fits(".shown .now p + p")
    page.click(".shown [data-go=into]")
    page.expect(".shown .now", "Other.")
    assert driver.current_url.endswith("#game=2&move=1&variation=1")
    driver.execute_script("location.hash = 'game=7'")
    page.expect(".notice", "This page has no game 7.")

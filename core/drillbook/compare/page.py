"""A comparison as one HTML page, which needs no other file, script or network."""

from __future__ import annotations

import base64
from collections.abc import Collection, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from drillbook.compare import pictures, tables, wording
from drillbook.compare.replays import file_name, replay_text
from drillbook.compare.results import Result
from drillbook.compare.study import Study
from drillbook.drawing.svg import printable
from drillbook.words import counted

_TITLE = "Rulesets side by side"


def as_html(study: Study) -> str:
    """Every table and picture in a study."""
    html = Element("html", lang="en-GB")
    head, body = _add(html, "head"), _add(html, "body")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", _TITLE)
    _add(head, "style").text = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    _add(body, "h1", _TITLE)
    _add(body, "p", "Every figure comes from playing the rules in Drillbook.", kind="quiet")
    nav = _add(body, "nav")
    views = (
        ("Drills", study.drills, _drills),
        ("Reach", study.reach, _reach),
        ("Sweeps", study.charts, _sweeps),
        ("Rules", study.topics, _rules),
    )
    for title, content, write in views:
        if content:
            _add(nav, "a", title, href=f"#{title.lower()}")
            _add(body, "h2", title, id=title.lower())
            write(body, study)
    return f"<!doctype html>\n{tostring(html, encoding='unicode', method='html')}\n"


def _add(parent: Element, tag: str, text: str = "", kind: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes | ({"class": kind} if kind else {}))
    element.text = printable(text)
    return element


def _embedded(media: str, text: str) -> str:
    return f"data:{media};base64,{base64.b64encode(text.encode()).decode()}"


def _picture(parent: Element, svg: str, alt: str) -> None:
    _add(_add(parent, "div", kind="wide"), "img", src=_embedded("image/svg+xml", svg), alt=alt)


def _grid(
    parent: Element, header: Sequence[str], kind: str = "", numbers: Collection[int] = ()
) -> Element:
    table = _add(_add(parent, "div", kind="wide"), "table", kind=kind)
    row = _add(_add(table, "thead"), "tr")
    for n, cell in enumerate(header):
        _add(row, "th", cell, "number" if n in numbers else "", scope="col")
    return _add(table, "tbody")


def _section(parent: Element, table: tables.Table, picture: str, **attributes: str) -> Element:
    section = _add(parent, "section", **attributes)
    _add(section, "h3", table.title)
    _add(section, "p", table.caption, kind="quiet")
    _picture(section, picture, f"{table.title}, drawn from the table that follows")
    rows = _grid(section, table.header, numbers=table.numbers)
    for cells in table.rows:
        row = _add(rows, "tr")
        for n, cell in enumerate(cells):
            _add(row, "td" if n else "th", cell, "number" if n in table.numbers else "")
    return section


def _drills(body: Element, study: Study) -> None:
    _add(body, "p", wording.KEY, kind="quiet")
    rows = _grid(body, ["Drill", *(each.name for each in study.contenders)], "even")
    for n, results in enumerate(study.drills):
        row = _add(rows, "tr")
        _add(_add(row, "th", scope="row"), "a", results[0].drill.name, href=f"#drill-{n + 1}")
        for result in results:
            _summary(row, result)
    row = _add(rows, "tr")
    _add(row, "th", "Troops", scope="row")
    for *_, troops in tables.troops_table(study).rows:
        _add(_add(row, "td"), "small", troops)
    for n, results in enumerate(study.drills):
        picture = pictures.drill_picture(results, titled=False)
        section = _section(body, tables.drill_table(results), picture, id=f"drill-{n + 1}")
        details = _add(section, "details")
        _add(details, "summary", "The orders, the limits, and files to replay")
        for result in results:
            if result.run:
                _orders(details, result)


def _summary(row: Element, result: Result) -> None:
    if result.outcome != "done":
        _add(row, "td", result.note, result.outcome)
        return
    _, distance, share, chance, limit, _ = wording.figures(result)
    cell = _add(row, "td")
    odds = "" if result.chance == 1 else f", {chance}"
    _add(cell, "b", counted(result.turns or 0, "turn")).tail = f" {distance}{odds}"
    _add(cell, "small", f"{share} moves")
    _add(cell, "small", limit)


def _orders(parent: Element, result: Result) -> None:
    _add(parent, "h4", result.contender.name)
    _add(parent, "pre").text = "\n".join(map(printable, result.orders)) or "no orders"
    if limit := result.limit:
        _add(parent, "p", f"{limit.rule.id}: {limit.rule.summary} Here: {limit.message}.")
    if result.marks:
        _add(parent, "p", f"Marked on the way: {', '.join(result.marks)}.")
    link = _embedded("application/yaml", replay_text(result))
    _add(_add(parent, "p"), "a", file_name(result), href=link, download=file_name(result))


def _reach(body: Element, study: Study) -> None:
    for title, outlooks in study.reach:
        picture = pictures.reach_picture("", outlooks, noted=False)
        section = _section(body, tables.reach_table(title, outlooks), picture)
        for contender, notes in tables.reach_notes(outlooks):
            _add(section, "h4", contender.name)
            items = _add(section, "ul")
            for note in notes:
                _add(items, "li", note)


def _sweeps(body: Element, study: Study) -> None:
    for charted in study.charts:
        picture = pictures.sweep_picture(study, charted, titled=False)
        _section(body, tables.sweep_table(study, charted), picture)


def _rules(body: Element, study: Study) -> None:
    origins = (
        "A rule is from the game's source text, published elsewhere in its rules, or a house rule."
    )
    _add(body, "p", origins, kind="quiet")
    for topic in study.topics:
        _add(body, "h3", topic.title)
        row = _add(_grid(body, [each.name for each in study.contenders], "even"), "tr")
        for contender in study.contenders:
            rules = topic.rules[contender.id]
            cell = (
                _add(row, "td") if rules else _add(row, "td", tables.no_rules(contender), "lacking")
            )
            for rule in rules:
                paragraph = _add(cell, "p")
                _add(paragraph, "code", rule.id).tail = " "
                _add(paragraph, "span", rule.origin, "quiet")
                _add(paragraph, "br").tail = printable(rule.summary)

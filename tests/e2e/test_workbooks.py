"""Workbooks written and read by openpyxl, which shares no code with Satchel."""

import datetime
import zipfile

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def save(folder, book, name="items.xlsx"):
    book.save(folder.path / name)
    return name


def with_rows(folder, rows, prefix="", before=""):
    """A workbook whose sheet has exactly this XML, for what openpyxl does not write."""
    save(folder, book_of(Items=[["id"]]), "blank.xlsx")
    tag = f"{prefix}:" if prefix else ""
    content = f"{before}<sheetData>{rows}</sheetData>"
    xml = f'<worksheet xmlns{":" * len(prefix)}{prefix}="{MAIN}">{content}</worksheet>'
    xml = xml.replace("</", "\0").replace("<", f"<{tag}").replace("\0", f"</{tag}")
    with zipfile.ZipFile(folder.path / "blank.xlsx") as blank:
        with zipfile.ZipFile(folder.path / "items.xlsx", "w", zipfile.ZIP_DEFLATED) as out:
            for name in blank.namelist():
                out.writestr(name, xml if name.endswith("sheet1.xml") else blank.read(name))
    return "items.xlsx"


def add_parts(folder, name, **parts):
    """Links more parts to a workbook. Each is named for its type of relationship."""
    with zipfile.ZipFile(folder.path / name) as book:
        members = {member: book.read(member).decode() for member in book.namelist()}
    links = "xl/_rels/workbook.xml.rels"
    for kind, xml in parts.items():
        members[f"xl/{kind}.xml"] = xml
        link = f'<Relationship Id="{kind}" Type="relationships/{kind}" Target="{kind}.xml"/>'
        members[links] = members[links].replace("</Relationships>", link + "</Relationships>")
    with zipfile.ZipFile(folder.path / name, "w") as book:
        for member, text in members.items():
            book.writestr(member, text)
    return name


def notes(folder, *words):
    return [note for table in folder.json("import", *words)["result"]["tables"] for note in table["notes"]]


def inline(*texts):
    return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)


def items(folder):
    return {item["id"]: item for item in folder.command("item.get")["result"]["items"]}


@pytest.mark.parametrize("from_1904", [False, True])
def test_cells_keep_their_types(folder, from_1904):
    book = book_of(Items=[
        ["id", "weight", "consumed", "added", "at", "code", "rate"],
        [7, 1.125, True, datetime.date(2024, 3, 9), datetime.datetime(2024, 3, 9, 14, 30), "12", 0.25],
        ["7", 0.1 + 0.2, False, None, datetime.time(1, 2, 3), "007", 2],
    ])
    book.active["A2"].number_format = "000"
    book.active["G2"].number_format = '0.0% "daily"'
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    folder.run("import", save(folder, book))
    found = items(folder)
    assert found["007"]["consumed"] and found["007"]["properties"] == {
        "weight": 1.125, "added": "2024-03-09", "at": "2024-03-09T14:30:00", "code": "12", "rate": 0.25}
    assert found["7"]["properties"] == {"weight": 0.3, "at": "01:02:03", "code": "007", "rate": 2}


def test_merged_ranges_fill_cells_make_headers_and_mark_titles(folder):
    book = book_of(Items=[
        ["Item list"], ["id", "category", "resist", None], [None, None, "fire", "ice"],
        ["Weapons"], ["axe", "Arms", 0.5, 1], ["bow", None, 2, None]])
    for cells in "A1:D1 A2:A3 B2:B3 C2:D2 A4:D4 B5:B6 C6:D6".split():
        book.active.merge_cells(cells)
    folder.run("import", save(folder, book))
    assert {key: (item["category"], item["resist"]) for key, item in items(folder).items()} == {
        "axe": ("Arms", {"fire": 0.5, "ice": 1}), "bow": ("Arms", {"fire": 2, "ice": 2})}


@pytest.mark.parametrize("prefix", ["", "x"])
def test_cached_formulas_and_inline_strings_are_read(folder, prefix):
    rich = '<c t="inlineStr"><is><r><t>Iron </t></r><r><t>axe</t></r><rPh><t>no</t></rPh></is></c>'
    formulas = '<c><f>1+2</f><v>3</v></c><c t="str"><f>A1</f><v>a_x000D_\nb</v></c>'
    empty = '<c t="str"><f>""</f><v></v></c>'
    header = inline("id", "name", "value", "description", "stack")
    rows = f"<row>{header}</row><row>{inline('axe')}{rich}{formulas}{empty}</row>"
    folder.run("import", with_rows(folder, rows, prefix))
    axe = items(folder)["axe"]
    assert (axe["name"], axe["value"], axe["description"], axe["stack"]) == ("Iron axe", 3, "a\nb", 99)


def test_an_error_or_a_formula_with_no_value_is_refused_by_address(folder):
    book = book_of(Gear=[["id", "value", "weight", "notes"], ["axe", "=1+1", "#DIV/0!", "#REF!"]])
    report = folder.run("import", save(folder, book), "--ignore", "notes", "--github", status=1)
    assert report.stderr.splitlines()[:3] == [
        "items.xlsx:2:value: this formula has no stored value; "
        "open the workbook in a spreadsheet program, and save it (Gear!B2)",
        'items.xlsx:2:weight: "#DIV/0!" is a formula\'s error; mend the formula (Gear!C2)',
        "error: 2 problems; nothing was changed [invalid]"]
    assert report.stdout.startswith("::error file=items.xlsx,line=2,title=value::this formula")


def test_the_zero_that_a_script_leaves_for_a_formula_is_refused(folder):
    rows = f'<row>{inline("id", "value")}</row><row>{inline("axe")}<c><f>2*5</f><v>0</v></c></row>'
    assert "no stored value" in folder.run("import", with_rows(folder, rows), status=1).stderr


@pytest.mark.parametrize("code, stored, read", [
    ('"ITM-"0', 10, "ITM-10"), ('"ITM-"000;"ITM-"000', 12, "ITM-012"), ('"$"00', 120, 120),
    ("[s]", 90 / 86400, "00:01:30"), ("mm:ss.00", 0.25 / 86400, "00:00:00.250"), ("[Red]0", 5, 5),
])
def test_a_format_may_say_what_a_number_means(folder, code, stored, read):
    book = book_of(Items=[["id", "mark"], ["axe", stored]])
    book.active["B2"].number_format = code
    folder.run("import", save(folder, book))
    assert items(folder)["axe"]["properties"] == {"mark": read}


def test_a_picture_is_blank_and_any_character_may_be_a_code(folder):
    picture = '<c t="e" vm="1"><v>#VALUE!</v></c>'
    rows = f"<row>{inline('id', 'icon')}</row><row>{inline('_x00E9__xFFFF_')}{picture}</row>"
    folder.run("import", with_rows(folder, rows))
    assert items(folder)["\u00e9\uffff"]["icon"] == "package"
    folder.run("export", "out.xlsx")
    assert openpyxl.load_workbook(folder.path / "out.xlsx").active["A2"].value == "\u00e9_xFFFF_"


def test_a_spilt_formula_is_an_error_and_no_picture(folder):
    spilt = '<c t="e" vm="1"><f>SORT(A1:A9)</f><v>#VALUE!</v></c>'
    rows = f"<row>{inline('id', 'value')}</row><row>{inline('axe')}{spilt}</row>"
    assert "mend the formula (Items!B2)" in folder.run("import", with_rows(folder, rows), status=1).stderr


def test_rich_values_tell_pictures_from_errors(folder):
    picture = '<c t="e" vm="1"><f>IMAGE(A2)</f><v>#VALUE!</v></c>'
    pasted_error = '<c t="e" vm="2"><v>#VALUE!</v></c>'
    rows = f"<row>{inline('id', 'icon', 'value')}</row><row>{inline('axe')}{picture}{pasted_error}</row>"
    blocks = "".join(f'<bk><extLst><ext><rvb i="{index}"/></ext></extLst></bk>' for index in (1, 0))
    name = add_parts(
        folder, with_rows(folder, rows),
        sheetMetadata=f'<metadata><futureMetadata name="XLRICHVALUE">{blocks}</futureMetadata>'
                      '<valueMetadata><bk><rc v="0"/></bk><bk><rc v="1"/></bk></valueMetadata></metadata>',
        rdRichValue='<rvData><rv s="0"/><rv s="1"/></rvData>',
        rdRichValueStructure='<rvStructures><s t="_error"/><s t="_webimage"/></rvStructures>')
    report = folder.run("import", name, status=1).stderr
    assert "(Items!C2)" in report and "1 problem" in report


@pytest.mark.parametrize("written, read", [
    ("_xD83C__xDFF9_", "\U0001f3f9"), ("_xD83C_ _xDFF9_", "_xD83C_ _xDFF9_"), ("_x005F_x0041_", "_x0041_"),
    ("a_x000D_b", "a\nb"), ("a_x000D__x000A_b", "a\nb"), ("_x_x0041_", "_xA"), ("a<![CDATA[<b>]]>c", "a<b>c"),
])
def test_text_is_read_through_its_escapes(folder, written, read):
    rows = f"<row>{inline('id', 'description')}</row><row>{inline('bow', written)}</row>"
    folder.run("import", with_rows(folder, rows))
    assert items(folder)["bow"]["description"] == read


@pytest.mark.parametrize("stored, read", [
    ("2031-07-04", "2031-07-04"), ("2031-07-04T00:00:00.000Z", "2031-07-04"),
    ("2031-07-04T08:14:59.99999998", "2031-07-04T08:15:00"), ("08:14:59.99999998", "08:15:00"),
    ("T00:00:00.25", "00:00:00.250"), ("soon", "soon"),
])
def test_an_iso_date_reads_as_other_dates_do(folder, stored, read):
    rows = f'<row>{inline("id", "at")}</row><row>{inline("bow")}<c t="d"><v>{stored}</v></c></row>'
    folder.run("import", with_rows(folder, rows))
    assert items(folder)["bow"]["properties"] == {"at": read}


@pytest.mark.parametrize("before", [
    '<sheetPr codeName="sheetData"/>', "<sheetPr codeName='a>b mergeCells'/>", "<!-- <sheetData/> -->"])
def test_only_a_tag_starts_the_rows(folder, before):
    rows = f"<row>{inline('id')}</row><row>{inline('bow')}</row>"
    folder.run("import", with_rows(folder, rows, before=before))
    assert list(items(folder)) == ["bow"]


def test_what_is_hidden_or_passed_over_is_mentioned(folder):
    book = book_of(Items=[["id", "value"], ["axe", 1], ["bow", 2], [None, None, None, "to do"]],
                   Old=[["id"], ["club"]], Names=[["key", "text"], ["axe", "Axe"], ["bow", "Bow"]])
    book["Items"].row_dimensions[3].hidden = True
    book["Items"].column_dimensions["B"].hidden = True
    book["Old"].sheet_state = "hidden"
    name = save(folder, book)
    assert notes(folder, name) == [
        "the sheet hides 1 row, from row 3; hidden rows are read like others",
        "the sheet hides 1 column: value; hidden columns are read like others",
        "passed over 1 outlying column: D", "passed over 2 other sheets: Old (hidden), Names"]
    assert items(folder)["bow"]["value"] == 2
    rule = "{from: id, lookup: {sheet: Names, key: key, value: text}}"
    folder.write("map.yaml", f"tables: [{{sheet: Items, columns: {{name: {rule}}}}}]")
    assert notes(folder, name, "--map", "map.yaml")[-1] == "passed over 1 other sheet: Old (hidden)"


def test_a_sheet_of_quests_is_not_swept_in_with_the_items(folder):
    name = save(folder, book_of(Gear=[["id"], ["axe"]], Quests=[["id", "name"], ["rats", "Rats"]]))
    report = folder.run("import", name, "--sheet", "*", status=1).stderr
    assert "a table of quests" in report and "(Quests!A1)" in report


def test_padding_makes_an_id_but_leaves_an_amount(folder):
    book = book_of(Items=[["id", "weight"], [7, 1.5], [1234, 2]])
    book.active["A2"].number_format = book.active["A3"].number_format = '"ITM-"000'
    book.active["B3"].number_format = "00"
    folder.run("import", save(folder, book))
    assert {key: item["properties"] for key, item in items(folder).items()} == {
        "ITM-007": {"weight": 1.5}, "ITM-1234": {"weight": 2}}


def test_sheets_are_found_by_kind_and_never_guessed_between(folder):
    sheets = {"Readme": [["Ask before editing"]], "Arms": [["id"], ["axe"]], "Ore": [["id"], ["iron"]],
              "Forge": [["inputs", "outputs"], ["iron:2", "axe"]]}
    name = save(folder, book_of(**sheets))
    assert "Arms, Ore could each hold items" in folder.run("import", name, status=1).stderr
    assert "its sheets are Readme, Arms" in folder.run("import", name, "--sheet", "x", status=1).stderr
    assert folder.json("import", name, "--sheet", "arms", "--sheet", "Ore")["result"]["created"] == 2
    assert folder.json("import", name, "--sheet", "*")["result"]["created"] == 1
    source = folder.command("item.get", {"id": "iron"})["result"]["source"]
    assert source == {"file": "items.xlsx", "sheet": "Ore", "row": 2}

    # Replacing one sheet leaves the others, and follows a sheet that was renamed.
    save(folder, book_of(Weapons=[["id"], ["axe"], ["bow"]], Ore=sheets["Ore"], Forge=sheets["Forge"]))
    assert folder.json("import", name, "--sheet", "Weapons", "--mode", "replace")["result"]["removed"] == 0
    save(folder, book_of(Arms=sheets["Arms"], Ore=sheets["Ore"], Forge=sheets["Forge"]))
    assert folder.json("import", name, "--sheet", "Arms", "--mode", "replace")["result"]["removed"] == 1


def test_a_long_sheet_keeps_its_rows_in_order(folder):
    rows = [["id", "stack"]] + [[f"item{row}", int(row != 4321)] for row in range(2, 5000)]
    report = folder.run("import", save(folder, book_of(Items=rows)), status=1).stderr
    assert report.startswith("items.xlsx:4321:stack: ") and "1 problem" in report


def test_what_is_not_a_whole_workbook_is_refused(folder):
    whole = (folder.path / save(folder, book_of(Items=[["id"], ["axe"]]))).read_bytes()
    (folder.path / "cut.xlsx").write_bytes(whole[:-200])
    assert "not an .xlsx workbook" in folder.run("import", "cut.xlsx", status=1).stderr
    assert "damaged" in folder.run("import", with_rows(folder, "<row><c></row>"), status=1).stderr
    bomb = with_rows(folder, "<row/>" * 10_000_000)
    assert folder.json("import", bomb, status=1)["error"]["code"] == "too_large"


def test_an_export_is_ready_for_a_designer(folder):
    folder.command("item.batch", {"items": [
        {"id": "007", "name": "=1+1", "value": 2**63 - 1, "consumed": True, "properties": {"weight": 0.5}}]})
    folder.run("export", "a.xlsx")
    folder.run("export", "b.xlsx")
    assert (folder.path / "a.xlsx").read_bytes() == (folder.path / "b.xlsx").read_bytes()
    book = openpyxl.load_workbook(folder.path / "a.xlsx")
    sheet = book["Items"]
    row = {head.value: (cell.data_type, cell.value) for head, cell in zip(sheet[1], sheet[2])}
    assert [row[name] for name in ("id", "name", "stack", "value", "consumed", "weight")] == [
        ("s", "007"), ("s", "=1+1"), ("n", 99), ("s", str(2**63 - 1)), ("b", True), ("n", 0.5)]
    assert sheet.freeze_panes == "B2"
    [rule] = sheet.data_validations.dataValidation
    choices, cells = rule.formula1.split("!")
    assert "D2" in rule.sqref and rule.type == "list"
    assert [cell.value for [cell] in book[choices][cells.replace("$", "")]][:2] == ["Materials", "Food"]

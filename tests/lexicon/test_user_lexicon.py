import pytest

from advisor import AdvisorError
from lexicon.rows import Concept, parse_concepts
from lexicon.textfile import read_text
from tests.support import entry, ids, run

ROW = "quokka,setonix\t短尾袋鼠\thappy animal\t微笑动物\n"
HEADINGS = "en\tzh\ten_everyday\tzh_everyday\n"
QUOKKA = Concept(("quokka", "setonix", "短尾袋鼠"), ("happy animal", "微笑动物"))


@pytest.fixture
def read(home):
    def read(content):
        file = home / "lexicon.tsv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(parse_concepts(read_text(file), file))

    return read


SAVED = {
    "notepad": ROW.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel unicode text": '"Quokka, Setonix"\t短尾袋鼠\thappy animal\t微笑动物\t\t\r\n\t\t\t\r\n'.encode("utf-16"),
    "chinese comma": ROW.replace(",", "，"),
    "comments and spaces": '# my "words\n\n  \n' + ROW.replace("\t", " \t\u3000").replace("y a", "y\xa0a"),
    "title and headings": "My words\t\t\t\n\t\t\t\nEnglish\t中文\tEn Everyday\tZh Everyday\n" + ROW,
    "notes": HEADINGS.replace("\n", "\tRemarks\n") + ROW.replace("\n", "\tchecked\n"),
    "other order": "".join("\t".join(line[:-1].split("\t")[::-1]) + "\n" for line in (HEADINGS, ROW)),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_reads_like_a_clean_one(read, way):
    assert read(SAVED[way]) == [QUOKKA]


def test_headings_part_way_down_keep_the_rows_above(read):
    assert read(ROW + HEADINGS + ROW) == [QUOKKA, QUOKKA]


def test_a_language_is_a_word_too(read):
    assert read("english\t英文\n") == [Concept(("english", "英文"), ())]


def test_a_dash_is_an_empty_cell(read):
    assert [concept.terms for concept in read("-\t斑马\t—\n-\t袋鼠\n")] == [("斑马",), ("袋鼠",)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROW.encode("gbk"), "line 1: the text is not UTF-8"),
        (ROW + "zebra 斑马\n", "line 2: there is no tab"),
        ('"zebra,horse",斑马\n', "line 1: .* with tabs"),
        (ROW + '"zebra\t斑马\n' + ROW * 5, "line 2: a quotation mark"),
        ("a\tb\tc\td\te\n", "line 1: there are more than four columns"),
        ("en\tzh\tslang\n", "line 1: 'slang' is not a known heading"),
        ("x" * 81 + "\t斑马\n", "line 1: a term is over the limit"),
        ("\t\tstripy\n", "line 1: the first two columns are empty"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(read, content, cause):
    with pytest.raises(AdvisorError, match=f"lexicon.tsv, {cause}"):
        read(content)


def test_edits_take_effect_offline_and_a_mistake_costs_no_data(advisor_of, home, feed_file):
    advisor = advisor_of(entry("pet", "Draws a quokka"))
    feed_file.unlink()
    lexicon = home / "lexicon.tsv"
    assert ids(advisor.search("鼷鼱")) == []
    lexicon.write_text("quokka 鼷鼱\n", encoding="utf-8")
    with pytest.raises(AdvisorError, match=r"lexicon\.tsv, line 1"):
        advisor.search("鼷鼱")
    lexicon.write_text("quokka\t鼷鼱\n\n", encoding="utf-8")
    assert ids(advisor.search("鼷鼱")) == ["pet"]
    lexicon.unlink()
    assert ids(advisor.search("鼷鼱")) == []


@pytest.mark.parametrize("cell", ["佐布/佐拉", "佐布|佐拉", "佐布 佐拉", "佐布,佐拉 # a note"])
def test_other_separators_between_chinese_terms(cell, tmp_path):
    (concept,) = parse_concepts(f"zorblax\t{cell}", tmp_path)
    assert concept.terms == ("zorblax", "佐布", "佐拉")


@pytest.mark.parametrize("row", ["image\t图", "模式\tmode", "learn\t学习"])
def test_gbk_that_is_valid_utf_8_too_is_refused(advisor_of, home, row):
    assert row.encode("gbk").decode("utf-8") != row
    (home / "lexicon.tsv").write_bytes(row.encode("gbk"))
    with pytest.raises(AdvisorError, match=r"line 1.*GBK"):
        advisor_of(entry("shot"))
    assert "GBK" in run("status").stdout


@pytest.mark.parametrize("rows", ["café\tcoffee", "λ\tlambda 函数", "# ©\nscreenshot\tскриншот"])
def test_other_letters_are_read_and_status_counts_the_terms(home, rows):
    (home / "lexicon.tsv").write_text(rows, "utf-8")
    assert "(2 terms read)" in run("status").stdout

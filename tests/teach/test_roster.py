import pytest

from prlab.practice.variants import id_key
from prlab_teach.roster import Student, read_roster


def read(tmp_path, text, saved_as="utf-8", **options):
    (tmp_path / "roster.csv").write_bytes(text.encode(saved_as))
    students = read_roster(tmp_path / "roster.csv", memory=tmp_path / "memory", **options).students
    return [(student.id, student.name) for student in students]


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("id,name\n007,Zoë Ng\n", "utf-8-sig", ("007", "Zoë Ng")),
        ("Spring term\n\n Student_ID \tNAME\r\n a1 \tمريم\r\n\t\r\n", "utf-16", ("a1", "مريم")),
        ("学籍番号,氏名\r\n2701,山田　太郎\r\n", "cp932", ("2701", "山田 太郎")),
        ("Nr albumu;Nazwisko;Imię\n31;Żółć;Łucja\n", "cp1250", ("31", "Łucja Żółć")),
        (
            "First name,Last name,ID number,Email address\nAn,Li,s9,a@x.example",
            "ascii",
            ("s9", "An Li"),
        ),
        (
            'Student,ID,SIS User ID\n    Points Possible,,\n"Li, An",4711,s9',
            "ascii",
            ("s9", "Li, An"),
        ),
        ("id\nNA\n", "ascii", ("NA", "")),
    ],
)
def test_rosters_as_teachers_save_them(tmp_path, text, encoding, expected):
    named = {"encoding": encoding} if encoding.startswith("cp") else {}
    assert read(tmp_path, text, encoding, **named) == [expected]


@pytest.mark.parametrize(
    ("name", "encoding"), [("José Muñoz", "cp1252"), ("王伟", "gb18030"), ("Łucja Żółć", "cp1250")]
)
def test_a_code_page_is_asked_for_once(tmp_path, name, encoding):
    roster = f"id,name\n1,{name}\n"
    with pytest.raises(ValueError, match=r"is a guess\. As \w+ it reads '.*add --encoding"):
        read(tmp_path, roster, encoding)
    assert read(tmp_path, roster, encoding, encoding=encoding) == [("1", name)]
    assert read(tmp_path, roster + "2,Bo\n", encoding) == [("1", name), ("2", "Bo")]
    assert read(tmp_path, roster, "utf-8") == [("1", name)]
    with pytest.raises(ValueError, match="is a guess"):
        read(tmp_path, "id,name\n1,山田　太郎\n2,さとう　はなこ\n", "cp932")


def test_ids_that_pandas_wrote_as_floats_are_whole_numbers(tmp_path):
    assert read(tmp_path, ",id,name\n0,1001.0,Ann\n1,,\n") == [("1001", "Ann")]
    assert read(tmp_path, "id\n27.0\n27.1\n") == [("27.0", ""), ("27.1", "")]


def test_columns_can_be_named(tmp_path):
    options = {"id_column": "matrikel", "name_column": "person"}
    assert read(tmp_path, "id,Matrikel,Person\n1,m5,Jo\n", **options) == [("m5", "Jo")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,group\nAn,1\n", "--id-column.*'who', 'group'"),
        ("id,name\na1,An\nA1,Bo\n", "line 3 repeats the id 'a1'"),
        ("id,name\na1,An\n,Bo\n", "line 3 has no usable id"),
        ("id,name\n..,An\n", "line 2 has no usable id"),
        ("id,name\n2.02701E+11,An\n", "line 2.*spreadsheet"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("student_id", "folder"),
    [("2027/CS/01", "2027-CS-01"), ("../x", "x"), ("CON", "_CON"), ("<b>*", "b"), ("山田", "山田")],
)
def test_any_id_gives_a_safe_folder_with_the_same_variant(student_id, folder):
    assert Student(student_id).folder == folder
    assert id_key(folder) == id_key(student_id)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Section,SIS Login ID,W1 (991),ID,Student\nA,s1,,4711,An Li", "4711"),
        ("Student,ID,Section\nAn Li,4711,A", ""),
        ("Email,Maximum Grade,Grade,Identifier\na@x.example,20,,Participant 7", "7"),
        ("id,name,group,year,a,b,c\nab123,An Li,A,2027,x,y,z", ""),
    ],
    ids=["Canvas, rearranged", "not Canvas", "Moodle, rearranged", "not Moodle"],
)
def test_a_platforms_sheet_is_known_by_more_than_its_order(tmp_path, text, number):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    (student,) = read_roster(tmp_path / "roster.csv", memory=tmp_path / "memory").students
    assert student.number == number

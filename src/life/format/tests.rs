use std::io::Write;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::Notes;
use crate::life::testing::*;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Pattern> {
    read(bytes.as_ref(), None, &Control::default())
}

fn glider() -> Cells {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .into_iter()
        .map(|(x, y)| Point::new(x, y))
        .collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

const GLIDERS: &[&str] = &[
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "X=9,Y=1,RULE=b3s23\nBO$2BO$3O!",
    "x = 3 y = 3 rule = B3 / S23\nb o $ 2 b o\n\n#C aside\n$3\no!",
    "x = 3,\ny = 3,\nrule = Life\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23, colour = red\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o! thanks",
    "#N Glider #C small x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "It starts at x = 5, y = 2 or so.\nCode: Select all\nx = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!",
    "Look: [code]x = 3, y = 3\nbo$2bo$3o![/code] nice?",
    "> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!",
    "```rle\nx\u{a0}=\u{a0}3, y = 3\nbo$2b\u{200b}o$3o!\n```",
    "<html><body><code>#C one<br>x = 3, y = 3<br/>bo$2bo$3o!</code></body></html>",
    "#R -1 -1\n#P 4 4\nx = 3, y = 3\nbo$2bo$3o!",
    "x = 3, y = 3\nbo$2bo$3o\nThanks for looking!",
    "x = 3, y = 3, rule = LifeHistory\nBAB$2BC$AEA!",
    "x = 3, y = 3, rule = LifeSuper\n.A$2.pA$AGA!",
    "bo$2bo$3o!",
    "bo$\n2bo$3o",
    "The glider is \"bo$2bo$3o!\", I think.",
    "!Name: Glider\n.O\n..O\nOOO",
    "Try this:\n\n\t.*.\n\t..*\n\t***\n\nIt moves.",
    ". O .\n. . O\nO O O",
    "#Life 1.05\n#N\n#P\n.*\n#P 0 1\n..*\n***\n\u{1a}",
    "#P 0 0\n.*\n..*\n***",
    "#life 1.06\n1 0\n2\t1\n0, 2\n1 2\n+2 2\n1 0\nSent from my phone",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$2.C$\n#L 3B",
    "[M2]\n$.*$..*$***$\n4 0 0 0 1",
    "[M2]\n#R LifeHistory\n1 0 0 2 1\n1 0 0 1 1\n1 1 0 3 0\n2 1 0 2 3\n3 0 0 0 4",
    "Here it is: bo$2bo$\n3o!",
    "Posts:\n1234\n...\n\nbo$2bo$3o!",
    "#really nice\nx = 3, y = 3\nbo$2bo$3o!",
    "&gt; **x = 3, y = 3, rule = [b]B3/S23[/b]**\n&gt; **bo$2bo$3o!**",
    "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
    "<p>.O.</p>\n<p>..O</p> \n`O[b]O[/b]O`\n\n*****\n--\nBob",
    "Code: Select all #Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n--\n(found by me)",
    "#P 0 0\n\n.*\n..*\n#P 0 2\n\n***",
    "#MCell 4.20\n#L .A$..A$\n3A",
    "<https://catagolue.example/object/xq4_456/b3s23>",
    "xq4_456",
    "#Life 1.05\n.*\n\n..*\n\n\n***",
    "! dblife\n.O\n2.O\n3O\n! by Bob\nOK, thanks for looking",
    "! \"glider\"\n3k5h@!\n.O\n..O\nOOO",
    "!RLE under a comment\nbo$2bo$\n3O!",
    "x = 3, y = 3, rule = Conway's Life bo\n$2bo$3o!",
    "https://catagolue.example/object/XQ4_456/b3s23",
];

#[test]
fn a_glider_is_a_glider_however_it_is_written() {
    for text in GLIDERS {
        let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| {
            text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', "\n\r").into_bytes(),
            format!("\n  {}  \n", text.replace('\n', " \n  ")).into_bytes(),
            utf16(u16::to_le_bytes, &marked),
            utf16(u16::to_be_bytes, &marked),
            gzipped(marked.as_bytes()),
        ] {
            let shown = String::from_utf8_lossy(&bytes).into_owned();
            let board = parse(bytes)
                .unwrap_or_else(|error| panic!("{shown:?}: {error}"))
                .board;
            assert_eq!(
                (board.cells.at_origin(), board.rule),
                (glider(), Rule::LIFE),
                "{shown:?}"
            );
        }
    }
}

#[test]
fn what_has_no_clear_meaning_is_refused_with_its_cause() {
    for (text, cause) in [
        (" \n", "empty"),
        ("Buy bread.\nBoo!", "no pattern"),
        ("Well...\n***\nthat was that\n...", "no pattern"),
        ("<!DOCTYPE html>\n<p>o</p>", "web page"),
        ("PK\x03\x04\x14\0\0\0\nx = 1, y = 1\no!", "zip archive"),
        ("GIF89a\x01\0\x01\0", "an image (GIF)"),
        ("BMW is a make of car", "no pattern"),
        ("x = 3, y = 3\n", "line 1: incomplete"),
        ("x = 3, y = 3\nbo$\n2bo$3", "line 3: incomplete"),
        ("x = 3, y = 3\nbo$\n2b?o$3o!", "line 3: '?'"),
        ("x = 3, y = 3\nbo$\nwords in between\n2bo$3o!", "line 3"),
        ("x = 3, y = 3\n.AB!", "state 2"),
        ("x = 3, y = 3\n.2B!", "state 2"),
        (
            "#C\nx = 1, y = 1, rule = WireWorld\no!",
            "line 2: rule \"WireWorld\"",
        ),
        ("x = 1, y = 1, rule = B3/S23 : K4*,4\no!", "Klein"),
        ("x = 1, y = 1\n99999999999o!", "limit"),
        ("x = 1, y = 1\n99999999999999999999bo!", "limit"),
        (
            "#CXRLE Pos=4611686018427387905,0\nx = 1, y = 1\no!",
            "limit",
        ),
        ("#CXRLE Gen=4611686018427387905\nx = 1, y = 1\no!", "limit"),
        (".O.\n..Q\nOOO", "line 2: 'Q'"),
        (".O.\n..O\nOOQ", "line 3: 'Q'"),
        (" O\n  O\nOOO", "spaces are not cells"),
        ("#Life 1.06\n0 0\n7", "line 3"),
        ("#MCell 4.20\n#GAME Generations\n#L A", "Generations"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3: node 2"),
        ("[M2]\n*$\n5 1 0 0 0", "not of level 4"),
        ("[M2]\n*$\n4 1 0", "line 3"),
        ("[M2]\n65 0 0 0 0", "depth"),
        ("BOB 100!", "no pattern"),
        ("24b?$22bobo$\n12b2o6b2o!", "line 1: '?'"),
        ("x = 1, y = 1, rule: WireWorld\no!", "WireWorld"),
        ("#Life 1.06 0 -1 1 0", "line ends were lost"),
        (
            "[M2] (golly) #R B3/S23 .*$ 4 0 0 0 1",
            "line ends were lost",
        ),
        ("Glider: .O.\n        ..O\n        OOO", "line 1"),
        (".O.\n..O\nOOO  <- heads south-east", "line 3"),
        (".O.\n..O\nXX.", "line 3"),
        ("O O\nO O\nOOO", "spaces are not cells"),
        ("#Life 1.05\n *\n  *\n***", "spaces are not cells"),
        (
            "x = 1, y = 1, rule = Moss Garden\no!",
            "rule \"Moss Garden\"",
        ),
        (
            "x = 1, y = 1, rule = Life on Mars o!",
            "rule \"Life on Mars\"",
        ),
        (
            "rule = Big OLD Rule, x = 1, y = 1\no!",
            "rule \"Big OLD Rule\"",
        ),
        ("rule = Moss Garden x = 1 y = 1\no!", "rule \"Moss Garden\""),
        ("!\n99999999999O", "limit"),
        ("xs6_69", "cut short"),
        ("yl144_1_16_afb5", "apgcode"),
    ] {
        let message = parse(text)
            .map(|pattern| pattern.board)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    let packed = gzipped(GLIDERS[0].as_bytes());
    assert!(
        parse(&packed[..packed.len() - 3])
            .unwrap_err()
            .to_string()
            .contains("gzip")
    );
}

#[test]
fn a_header_never_loses_its_rule() {
    for header in [
        "x = 3, y = 3, h = 0, v = 0, rule = B36/S23",
        "x = 3, y = 3, rule: B36/S23",
        "x = 3, y = 3, rules B36/S23",
        "#N Glider x = 3, y = 3, rule = B36/S23",
        "#C It starts at\nx = 5, y = 6\nx = 3, y = 3, rule = B36/S23",
        "rule = B3/S23\n#C old\nx = 3, y = 3, rule = B36/S23",
    ] {
        let board = board(&format!("{header}\nbo$2bo$3o!"));
        assert_eq!(
            (board.rule.to_string().as_str(), board.cells),
            ("B36/S23", glider()),
            "{header}"
        );
    }
}

#[test]
fn cells_go_where_golly_puts_them() {
    for (text, corner) in [
        ("#CXRLE Pos = -7, 40 Gen=3\nx = 1, y = 1\no!", (-7, 40)),
        ("x = 5, y = 4, rule = B3/S23:P9,9\no!", (-2, -2)),
        ("x = 50, y = 4, rule = B3/S23:T9,8\no!", (-4, -4)),
        ("x = 6, y = 3, rule = B3/S23:T0,8\no!", (-3, -1)),
        ("[M2]\n*$\n4 1 0 0 0", (-8, -7)),
        ("#MCell\n#BOARD 20x14\n#WRAP 1\n#L 3A", (-1, 0)),
        ("#MCell\n#BOARD 13x11\n#L ..A$", (2, 0)),
    ] {
        assert_eq!(
            board(text).cells.bounds().unwrap().corner(),
            Point::new(corner.0, corner.1),
            "{text}"
        );
    }
}

#[test]
fn whatever_is_dropped_or_assumed_is_said() {
    for (text, warning) in [
        ("x = 3, y = 1\n3o", "no final '!'"),
        ("x = 3, y = 1\no0bo!", "count of 0"),
        ("x = 1, y = 2\no0$o!", "count of 0"),
        ("!\n0O.O", "count of 0"),
        ("!\n2O\n2.OxO", "other signs were ignored"),
        (
            "x = 5, y = 1, rule = B3/S23:P3,3\n5o!",
            "2 cells lie outside",
        ),
        ("x = 2, y = 1, rule = LifeHistory\nAB!", "markings"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "state 6"),
        ("[M2]\n*$\n.*$\n4 1 0 0 0", "cut short"),
    ] {
        assert!(
            parse(text).unwrap().warnings.concat().contains(warning),
            "{text}"
        );
    }
}

#[test]
fn notes_are_kept_as_harmless_text() {
    let notes = parse(b"#N Caf\xc3\xa9 [b]\x1b[2J\n#O A <a@b.example>\n#C 3$ x = 1, y = 2\nx = 1, y = 1\no!\n#C after")
        .unwrap()
        .notes;
    assert_eq!(
        (&*notes.name, &*notes.author),
        ("Café [b]\u{fffd}[2J", "A <a@b.example>")
    );
    assert_eq!(notes.comments, ["3$ x = 1, y = 2", "after"]);
}

#[test]
fn every_format_gives_back_what_it_can_hold() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::default());
    let notes = Notes {
        name: "Жизнь".into(),
        author: "生命".into(),
        comments: vec!["x = 1, y = 1 o!".into()],
    };
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let rule = if seed % 2 == 0 {
            any_rule(rng)
        } else {
            any_rule(rng).on(any_topology(rng))
        };
        let corner = Point::new(rng.random_range(-90..9), rng.random_range(-90..9));
        let area = Rect::at(corner, rng.random_range(0..200), rng.random_range(1..100));
        let original = Board {
            generation: rng.random_range(1..1 << 62),
            ..soup(rng, area, rule)
        };
        for extension in ["rle", "mc", "rle.gz", "mc.gz", "lif", "cells"] {
            let path = folder.path().join(format!("saved.{extension}"));
            let warnings = save(&path, &original, &notes, &control).unwrap();
            let opened = open(&path, None, &control).unwrap();
            match extension {
                "cells" => assert_eq!(opened.board.cells, original.cells.at_origin()),
                "lif" => assert_eq!(opened.board.cells, original.cells),
                _ => assert_eq!((&opened.board, &opened.notes), (&original, &notes)),
            }
            assert_eq!(warnings.is_empty(), opened.board == original);
        }
    }
}

#[test]
fn a_vast_macrocell_tree_stays_a_tree() {
    let nodes: String = (1..58)
        .map(|node| format!("{} {node} {node} {node} {node}\n", node + 3))
        .collect();
    let vast = board(&format!("[M2]\n$.**$.**$\n{nodes}"));
    assert_eq!(vast.cells.population(), 4 << 114);
    assert_eq!(
        board(
            &Format::Macrocell
                .text(&vast, &Notes::default(), &Control::default())
                .unwrap()
        ),
        vast
    );
    assert!(matches!(
        Format::Rle.text(&vast, &Notes::default(), &Control::default()),
        Err(Error::TooLarge(_))
    ));
    assert_eq!(later(&vast, 1 << 40).cells, vast.cells);
}

/// `LIFEBOARD_MUTATIONS` asks for a longer search.
#[test]
fn mutated_input_never_panics_or_reaches_the_terminal() {
    let rounds =
        std::env::var("LIFEBOARD_MUTATIONS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let splices = [
        "é",
        "\u{2003}",
        "\n",
        "\r",
        "\x1b",
        "4611686018427387904",
        "-",
        "$",
        "!",
        "#",
        "=",
        ":T5,0",
        "<",
        "[",
        " ",
    ];
    for seed in 0..rounds {
        let rng = &mut rng(seed);
        let mut bytes = GLIDERS.choose(rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..5) {
            let (at, other) = (
                rng.random_range(0..=bytes.len()),
                GLIDERS.choose(rng).unwrap().as_bytes(),
            );
            let insert = match rng.random_range(0..4) {
                0 => vec![rng.random()],
                1 => splices.choose(rng).unwrap().as_bytes().to_vec(),
                2 => other[rng.random_range(0..other.len())..].to_vec(),
                _ => Vec::new(),
            };
            bytes.splice(at..bytes.len().min(at + rng.random_range(0..3)), insert);
        }
        let shown = match parse(&bytes) {
            Ok(Pattern {
                notes, warnings, ..
            }) => [
                notes.name,
                notes.author,
                notes.comments.concat(),
                warnings.concat(),
            ]
            .concat(),
            Err(error) => error.to_string(),
        };
        assert!(!shown.contains(char::is_control), "seed {seed}: {shown:?}");
    }
}

#[test]
fn words_in_another_encoding_never_stop_the_cells_from_opening() {
    let texts: [&[u8]; 7] = [
        b"#N Caf\xe9\nx = 3, y = 3\nbo$2bo$3o!",
        b"#C \x83\x4f\x83\x89\x83\x43\x83\x5f\x81\x5b\xe3\nbo$2bo$3o!",
        b"Voil\xe0:\nx = 3, y = 3\nbo$2bo$3o! \xa9 me",
        b"!Name: \xcf\xeb\xe0\xed\xe5\xf0\n.O\n..O\nOOO",
        b"#Life 1.05\n#D \x93quoted\x94\n.*\n..*\n***",
        b"#MCell 4.20\n#D W\xf3jtowicz\n#L .A$..A$3A",
        b"[M2]\n#C \xff\0\n$.*$..*$***$\n4 0 0 0 1",
    ];
    for text in texts {
        let shown = text.escape_ascii();
        let pattern = parse(text).unwrap_or_else(|error| panic!("{shown}: {error}"));
        assert_eq!(pattern.board.cells.at_origin(), glider(), "{shown}");
        assert!(pattern.warnings.concat().contains("replaced"), "{shown}");
    }
}

#[test]
fn cells_in_another_encoding_are_refused_with_advice() {
    let mut files = vec![
        b"x\xa0=\xa03,\xa0y\xa0=\xa03,\xa0rule\xa0=\xa0B36/S23\nbo$2bo$3o!".to_vec(),
        b"x = 3, y = 3\nbo$\xa02bo$3o!".to_vec(),
    ];
    for text in GLIDERS {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        let marked = format!("\u{feff}{text}");
        let units = marked.chars().map(u32::from);
        files.push(units.clone().flat_map(u32::to_le_bytes).collect());
        files.push(units.flat_map(u32::to_be_bytes).collect());
    }
    for bytes in files {
        let shown = bytes.escape_ascii();
        let message = parse(&bytes).expect_err(&shown.to_string()).to_string();
        assert!(message.contains("save it as UTF-8"), "{shown}: {message}");
    }
}

/// A reader that looked ahead afresh from each of these lines would take hours.
#[test]
fn long_stretches_of_words_are_passed_once() {
    const LINES: usize = 300_000;
    let many = |line: &str| line.repeat(LINES);
    let population = |text: String| board(&text).cells.population() as usize;

    assert_eq!(
        population(format!("x = 1, y = 1\n{}o!", many("z\n"))),
        LINES + 1
    );
    assert_eq!(
        population(format!("{}x = 1, y = 1\no!", many("#Life 1.05\n"))),
        1
    );
    assert_eq!(
        population(format!("#Life 1.05\n{}*", many("oo\n"))),
        2 * LINES + 1
    );
    assert_eq!(
        population(format!("{}{}$o!", many("\n"), many("o\n"))),
        LINES + 1
    );
}

#[test]
fn in_dblife_blank_lines_and_commands_are_empty_rows() {
    let opened = board("! two rows apart\n12.2O\n\n3k5h@!\n! no row\nO ?O");
    assert_eq!(opened.cells, board("12b2o3$2o!").cells);
}

#[test]
fn no_note_keeps_a_saved_file_from_opening() {
    let control = Control::default();
    let original = board("bo$2bo$3o!");
    let notes_that_look_like_more = [
        "Rule: 345/2/4",
        "rule: B36/S23",
        "a<BR>x = 1, y = 1, rule = B2/S o!",
        "a\u{2028}x = 1, y = 1, rule = B2/S o!",
        "a<\u{200b}br>x = 1, y = 1, rule = B2/S o!",
        "\u{200b}rule: B2/S",
        "[M2] 3k5h@!",
        "xq4_153 2o$2o!",
    ];
    for text in notes_that_look_like_more {
        let mut notes = Notes::named(text);
        notes.comment(text);
        for format in [
            Format::Rle,
            Format::Clipboard,
            Format::Plaintext,
            Format::Macrocell,
        ] {
            let saved = format.text(&original, &notes, &control).unwrap();
            assert_eq!(board(&saved), original, "{saved}");
        }
    }
}

#[test]
fn a_board_that_would_not_open_again_is_refused_before_a_file_exists() {
    // 2^17 lone cells, so far apart that each needs some 40 branches of its own. They share
    // those now, but would not once they were read cell by cell.
    let mut text = String::from("[M2]\n*$\n");
    for node in 1..=59 {
        let second = if node > 42 { node } else { 0 };
        text += &format!("{} {node} 0 0 {second}\n", node + 3);
    }
    let scattered = board(&text);
    assert_eq!(scattered.cells.population(), 1 << 17);

    let folder = tempfile::tempdir().unwrap();
    let save_as = |name: &str| {
        let path = folder.path().join(name);
        save(&path, &scattered, &Notes::default(), &Control::default())
    };
    for name in ["a.rle", "a.rle.gz", "a.lif"] {
        let message = save_as(name).unwrap_err().to_string();
        assert!(message.contains("would not open again"), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    save_as("a.mc").unwrap();
}

#[test]
fn text_that_would_be_too_long_to_open_is_refused() {
    // Each of these cells takes 40 bytes in a list of coordinates.
    let row = board("x = 1, y = 1\n11000000o!");
    let far = row.with_cells(&row.cells.shifted(Point::new(1 << 61, 1 << 61)));
    let outcome = Format::Life106.text(&far, &Notes::default(), &Control::default());
    let message = outcome.err().unwrap().to_string();
    assert!(message.contains("text, unpacked, is 400 MiB"), "{message}");
}

#[test]
fn a_large_board_survives_being_written_in_pieces() {
    let mut rng = rng(1);
    let mut coordinate = || rng.random_range(-9_000..9_000);
    let cells: Cells = (0..40_000)
        .map(|_| Point::new(coordinate(), coordinate()))
        .collect();
    let original = Board::new(&cells, Rule::LIFE, 0);
    let saved = Format::Macrocell.text(&original, &Notes::default(), &Control::default());
    assert!(board(&saved.unwrap()) == original);
}

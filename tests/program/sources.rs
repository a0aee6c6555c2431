//! Where a subcommand's board comes from.

use std::fs::File;
use std::process::Output;

use serde_json::Value;

use crate::support::{assert_failed, command, parse_report};

const STORED_GAME: &str = "tests/stored/format-1/sample.game";

/// Runs the program with the stored game on its standard input.
fn call(arguments: &str) -> Output {
    command(arguments)
        .stdin(File::open(STORED_GAME).unwrap())
        .output()
        .unwrap()
}

fn report(arguments: &str) -> Value {
    parse_report(&call(&format!("{arguments} --json")))
}

#[test]
fn a_stored_game_gives_its_present_board_from_a_file_or_standard_input() {
    let present = report(&format!("run {STORED_GAME} -g 0"));
    assert_eq!(present["generation"], 5);
    assert_eq!(report("run - -g 0"), present);

    let under_seeds = report("run - -g 0 --rule B2/S");
    assert_eq!(under_seeds["rule"], "B2/S");
    assert_eq!(under_seeds["population"], present["population"]);

    for subcommand in ["identify", "census"] {
        let mut from_file = report(&format!("{subcommand} {STORED_GAME}"));
        let mut from_input = report(&format!("{subcommand} -"));
        assert_eq!(from_file["file"].take(), STORED_GAME);
        assert_eq!(from_input["file"].take(), "-");
        assert_eq!(from_input, from_file);
    }
}

#[test]
fn a_random_board_keeps_to_the_memory_limit() {
    let output = call("run --random 50000x50000 --seed 1 -g 0 --memory 8");
    assert_failed(&output, 1, "memory limit of 8 MiB");

    let fitting = report("run --random 3000x3000 --density 1 --seed 1 -g 0 --memory 8");
    assert_eq!(fitting["population"], 9_000_000);
}

#[test]
fn a_source_is_replaced_only_if_nothing_of_it_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let run_in_place = |arguments: &str, name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        let mut program = command(arguments);
        program.args(["-g", "1", "-o", name]);
        // Wine cannot replace a file that is open, so only a source of `-` gets it as its input.
        if arguments.ends_with(" -") {
            program.stdin(File::open(&path).unwrap());
        }
        let output = program.current_dir(folder.path()).output().unwrap();
        (output.status.code(), std::fs::read_to_string(path).unwrap())
    };
    let two_patterns = "x = 3, y = 1\n3o!\n\nx = 2, y = 2\n2o$2o!\n";
    for (arguments, name) in [
        ("run ./a.rle", "a.rle"),
        ("run -", "a.rle"),
        ("render a.png", "a.png"),
    ] {
        let outcome = run_in_place(arguments, name, two_patterns);
        assert_eq!(outcome, (Some(1), two_patterns.to_owned()), "{arguments}");
    }
    let (status, saved) = run_in_place("run a.rle", "a.rle", "3o! Mine");
    assert_eq!(status, Some(0));
    assert!(saved.contains("#C Mine\n"), "{saved}");
    assert!(saved.ends_with("o$o$o!\n"), "{saved}");
}

#[test]
fn an_apgcode_is_a_source_unless_a_file_has_that_name() {
    assert_eq!(report("identify xq4_153")["name"], "glider");
    assert_eq!(report("run xs4_33 --rule B36/S23")["rule"], "B36/S23");
    assert_failed(&call("run xs5_33"), 1, "as many cells as it says");
    assert_failed(&call("run xs4_33.rle"), 1, "xs4_33.rle");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("xq4_153"), "3o!").unwrap();
    let mut identify = command("identify xq4_153 --json");
    let output = identify.current_dir(folder.path()).output().unwrap();
    assert_eq!(parse_report(&output)["name"], "blinker");
}

#[test]
fn a_soup_of_a_search_is_a_source() {
    for series in ["--seed k_test", "--seed 7 --symmetry D2_+1 --rule B36/S23"] {
        let haul = report(&format!("search --soups 20 {series}"));
        let objects = haul["objects"].as_array().unwrap();
        let rarest = objects.iter().rfind(|it| it["soups"] == 1).unwrap();
        let census = report(&format!("census --soup {} {series}", rarest["samples"][0]));
        let mut tallies = census["objects"].as_array().unwrap().iter();
        let tally = tallies.find(|it| it["apgcode"] == rarest["apgcode"]);
        assert_eq!(tally.unwrap()["count"], rarest["count"], "{series}");
    }
}

#[test]
fn a_seed_goes_with_a_soup_or_a_random_board() {
    for (arguments, cause) in [
        ("run --soup 3", "--seed"),
        ("run --seed k_test", "--soup"),
        ("run xs4_33 --seed 1", "cannot be used with"),
        ("run --soup 3 --seed 1 --random 8x8", "cannot be used with"),
        ("run --soup 3 --seed 1 --density 0.3", "cannot be used with"),
        ("run --random 8x8 --seed k_test", "needs a whole number"),
    ] {
        assert_failed(&call(arguments), 2, cause);
    }
}

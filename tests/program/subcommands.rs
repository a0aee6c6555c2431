//! The subcommands, as a script sees them: arguments in; output and exit status out.

use serde_json::{Value, json};

use crate::support::{
    assert_failed, assert_fails, call, command, parse_report, report, stderr_text, stdout_text,
};

#[test]
fn run_reports_the_last_board() {
    let expected = json!({
        "rule": "B3/S23",
        "generation": 11,
        "population": 12,
        "bounds": {"x": -2, "y": -3, "width": 7, "height": 7},
        "end": {"kind": "periodic", "since": 9, "period": 2},
    });
    assert_eq!(report("run -", "3o$bo!"), expected);
}

#[test]
fn run_reports_each_kind_of_ending() {
    let end = |arguments| report(&format!("run --pattern {arguments}"), "")["end"].take();
    assert_eq!(end("diehard"), json!({"kind": "extinct", "since": 130}));
    assert_eq!(end("diehard --until-end -g 129"), Value::Null);
    assert_eq!(end("diehard -g 500"), Value::Null);
    assert_eq!(end("BLOCK"), json!({"kind": "stable", "since": 0}));
    let moving = json!({"kind": "moving", "since": 0, "period": 4, "dx": -2, "dy": 0});
    assert_eq!(end("lwss"), moving);
    let settled = json!({"kind": "settled", "since": 5206});
    assert_eq!(end("acorn --engine hashlife"), settled);
    let periodic = json!({"kind": "periodic", "since": 0, "period": 32});
    assert_eq!(end("glider --rule B3/S23:T8,8"), periodic);
}

#[test]
fn print_shows_every_generation_up_to_the_ending() {
    let printed = String::from_utf8(call("run - --print", "2o$o!").stdout).unwrap();
    let expected = "Generation 0, population 3\n**\n*.\n\n\
                    Generation 1, population 4\n**\n**\n\n\
                    Rule";
    assert!(printed.starts_with(expected), "{printed}");
}

#[test]
fn identify_gives_the_fields_of_each_class() {
    let gun = json!({
        "class": "gun",
        "population": 36,
        "bounds": {"x": 0, "y": 0, "width": 36, "height": 9},
        "name": "Gosper glider gun",
        "period": 30,
        "full_period": 30,
        "fires": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
        "parts": [{
            "name": "Gosper glider gun", "kind": "gun", "count": 1,
            "places": [{"x": 0, "y": 0, "width": 36, "height": 11}],
        }],
        "lanes": [{"x": 21, "y": 8, "dx": 1, "dy": 1, "speed": "c/4 diagonal"}],
    });
    assert_eq!(report("identify --pattern gosper|glider|gun", ""), gun);

    let glider = report("identify -", "bo$2bo$3o!");
    assert_eq!(glider["class"], "spaceship");
    assert_eq!(glider["apgcode"], "xq4_153");
    assert_eq!(glider["dx"], 1);
    assert_eq!(glider["heat"], 4.0);
    assert_eq!(glider["mod"], 2);
    let on_torus = report("identify - --rule B3/S23:T31,20", "bo$2bo$3o!");
    assert_eq!(on_torus["period"], 2480);
    assert!(on_torus["mod"].is_null());
    assert_eq!(report("identify - --rule B3/S23:T31,20", "3o!")["mod"], 1);

    let blinker = report("identify -", "3o!");
    assert_eq!(blinker["strict_volatility"], 0.8);
    assert_eq!(blinker["period_bounds"]["height"], 3);
}

#[test]
fn identify_tells_what_is_proved_from_what_was_seen() {
    let rake = report("identify --pattern space|rake", "");
    assert_eq!(rake["class"], "unclassified");
    assert_eq!(rake["kind"], "rake");
    assert_eq!(rake["seen"], "linear growth");
    assert_eq!(rake["proved"], true);
    assert_eq!(rake["period"], 20);
    assert_eq!(rake["speed"], "c/2 orthogonal");
    assert_eq!(rake["leaves"][0]["name"], "glider");

    let filler = report("identify --pattern spacefiller", "");
    assert_eq!(filler["seen"], "quadratic growth");
    assert_eq!(filler["proved"], false);
    assert_eq!(filler["kind"], Value::Null);
}

#[test]
fn a_census_counts_a_gun_as_a_gun() {
    let census = report("census --pattern gosper|glider|gun -g 300", "");
    let gliders = json!([{"apgcode": "xq4_153", "name": "glider", "count": 10}]);
    assert_eq!(census["objects"], gliders);
    assert_eq!(census["unidentified_cells"], 0);
    assert_eq!(census["guns"][0]["name"], "Gosper glider gun");
    assert_eq!(census["guns"][0]["bounds"]["width"], 36);
}

#[test]
fn each_of_many_files_gets_a_result_though_one_is_bad() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), "3o!").unwrap();
    std::fs::write(folder.path().join("b.rle"), "2o$2o!").unwrap();
    let in_folder = |arguments: &str| command(arguments).current_dir(&folder).output().unwrap();
    for subcommand in ["identify", "census"] {
        let output = in_folder(&format!(
            "{subcommand} a.rle lost.rle b.rle --threads 1 --json"
        ));
        assert_failed(&output, 1, "lost.rle");
        let file_of = |line| serde_json::from_str::<Value>(line).unwrap()["file"].take();
        let files: Vec<_> = stdout_text(&output).lines().map(file_of).collect();
        assert_eq!(files, ["a.rle", "b.rle"]);

        let output = in_folder(&format!("{subcommand} a.rle b.rle"));
        assert!(output.status.success());
        let (first, second) = stdout_text(&output).split_once("\n\nb.rle\n").unwrap();
        assert!(first.starts_with("a.rle\n") && first.contains("blinker"));
        assert!(second.contains("block"));
    }
}

#[test]
fn census_and_patterns_give_their_json() {
    let blinkers = json!([{"apgcode": "xp2_7", "name": "blinker", "count": 4}]);
    assert_eq!(report("census -", "3o$bo!")["objects"], blinkers);
    assert_eq!(report("patterns", "")[0]["name"], "Block");
}

#[test]
fn census_and_identify_name_parts_and_describe_unnamed_objects() {
    let census = report("census --pattern Snark", "");
    let place = json!({"x": 0, "y": 0, "width": 19, "height": 23});
    let snark = json!([{"name": "Snark", "kind": "reflector", "count": 1, "places": [place]}]);
    assert_eq!(census["parts"], snark);
    assert_eq!(census["objects"].as_array().unwrap().len(), 3);
    assert_eq!(report("census --pattern eater|1", "")["parts"], json!([]));
    let output = call("census --pattern Snark", "");
    assert!(stdout_text(&output).contains("unnamed still life, 31 cells"));
    assert!(stdout_text(&output).ends_with("1 Snark\n"));

    let identity = report("identify --pattern Snark", "");
    assert_eq!(
        (&identity["name"], &identity["parts"]),
        (&json!("Snark"), &snark)
    );
}

#[test]
fn a_limit_still_saves_the_last_good_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.mc.gz");
    let arguments = "run --random 30x30 --seed 1 --rule seeds -g 2^30 --memory 1 --json --output";
    let stopped = command(arguments).arg(&path).output().unwrap();
    assert_failed(&stopped, 1, "memory limit of 1 MiB");

    let mut reopened = parse_report(&command("run -g 0 --json").arg(&path).output().unwrap());
    reopened["seed"] = 1.into();
    assert_eq!(reopened, stdout_text(&stopped).parse::<Value>().unwrap());
}

#[test]
fn with_no_length_given_an_explosion_is_given_up_on() {
    let seen = "grew from 433,329 cells at generation 1,024";
    assert_fails("run --random 16x16 --seed 1 --rule B2/S", 1, seen);
    assert_fails("census --random 16x16 --seed 1 --rule B2/S", 1, seen);
}

#[test]
fn bad_input_exits_with_1() {
    for (arguments, cause) in [
        ("run no-such-file.rle", "no-such-file.rle"),
        ("run --pattern gosper", "perhaps Gosper glider gun"),
        ("run --random 0x5", "at least 1x1"),
        ("run --random 5x5 --density 7", "from 0 to 1"),
        ("run --pattern glider -g 2^63", "2^62"),
        (
            "run --pattern glider --until-end -o a.bmp",
            "unknown format",
        ),
        ("render --pattern glider --frames 99999 -o a.gif", "limit"),
    ] {
        assert_fails(arguments, 1, cause);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    assert_fails("run", 2, "--pattern NAME");
    assert_fails("run --pattern glider -g many", 2, "whole number");
}

#[test]
fn a_second_file_for_the_window_is_not_called_a_subcommand() {
    assert_fails("a.rle b.rle", 2, "one file at a time");
    assert_fails("--paused a.rle b.rle", 2, "b.rle");
}

/// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_points_to_run() {
    assert_fails("", 1, "`lifeboard run`");
}

#[test]
fn a_closed_pipe_neither_saves_the_wrong_generation_nor_hides_that() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    std::fs::write(&path, "old").unwrap();
    let mut printing = command("run --pattern acorn -g 5000 --print --output");
    let mut child = printing.arg(&path).spawn().unwrap();
    drop(child.stdout.take());
    assert_failed(&child.wait_with_output().unwrap(), 1, "not saved");
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
}

#[test]
fn a_missing_folder_is_noticed_before_the_run() {
    let endless = "--random 64x64 --seed 1 --rule B2/S -g 1e12";
    for (subcommand, name) in [("run", "a.rle"), ("render", "a.png")] {
        let arguments = format!("{subcommand} {endless} --output missing/{name}");
        assert_fails(&arguments, 1, "its folder does not exist");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [
        "run --pattern pulsar -g 100000 --print",
        "completions bash",
        "patterns --json",
    ] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(stderr_text(&output), "", "{arguments}");
        assert!(output.status.success(), "{arguments}");
    }
}

#[test]
fn options_that_cannot_work_together_are_bad_usage() {
    for (arguments, cause) in [
        ("run --random 5x5", "cannot be used with"),
        ("run --print --json", "cannot be used with"),
        ("run --delay 5", "--print"),
        ("run --delay 5 --json", "--delay"),
        ("run -o - --json", "standard output"),
        ("run -o - --print", "standard output"),
        ("render -o -", "standard output"),
    ] {
        assert_fails(&format!("{arguments} --pattern glider"), 2, cause);
    }
}

#[test]
fn a_dash_for_the_output_writes_only_the_pattern_to_standard_output() {
    let output = call("run - -g 1 -o -", "#C Mine\n3o!");
    let expected = "#CXRLE Pos=1,-1 Gen=1\n#C Mine\nx = 1, y = 3, rule = B3/S23\no$o$o!\n";
    assert_eq!(stdout_text(&output), expected);
    assert!(stderr_text(&output).contains("Population"));
    assert!(output.status.success());
}

#[test]
fn control_characters_in_json_are_escaped_and_keep_their_value() {
    let seed = "a\x1b\x7f\u{9b}\u{202e}\u{200f}b";
    let output = call(&format!("search --soups 1 --seed {seed} --json"), "");
    let text = stdout_text(&output);
    assert!(text.contains(r"a\u001b\u007f\u009b\u202e\u200fb"), "{text}");
    assert_eq!(serde_json::from_str::<Value>(text).unwrap()["seed"], seed);
}

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::PROGRAM;

/// `|` stands for a space within an argument.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(
        arguments
            .split_whitespace()
            .map(|word| word.replace('|', " ")),
    );
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn call(arguments: &str, input: &str) -> Output {
    let mut child = command(arguments).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

fn report(arguments: &str, input: &str) -> Value {
    let output = call(&format!("{arguments} --json"), input);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn run_reports_each_kind_of_ending() {
    assert_eq!(
        report("run -", "3o$bo!"),
        json!({"rule": "B3/S23", "generation": 11, "population": 12,
               "bounds": {"x": -2, "y": -3, "width": 7, "height": 7},
               "end": {"kind": "periodic", "since": 9, "period": 2}})
    );
    for (arguments, end) in [
        ("diehard", json!({"kind": "extinct", "since": 130})),
        ("diehard --until-end -g 129", Value::Null),
        ("diehard -g 500", Value::Null),
        ("BLOCK", json!({"kind": "stable", "since": 0})),
        (
            "lwss",
            json!({"kind": "moving", "since": 0, "period": 4, "dx": -2, "dy": 0}),
        ),
        (
            "acorn --engine hashlife",
            json!({"kind": "settled", "since": 5206}),
        ),
        (
            "glider --rule B3/S23:T8,8",
            json!({"kind": "periodic", "since": 0, "period": 32}),
        ),
    ] {
        assert_eq!(
            report(&format!("run --pattern {arguments}"), "")["end"],
            end,
            "{arguments}"
        );
    }
}

#[test]
fn print_shows_every_generation_up_to_the_ending() {
    let printed = String::from_utf8(call("run - --print", "2o$o!").stdout).unwrap();
    assert!(
        printed.starts_with(
            "Generation 0, population 3\n**\n*.\n\nGeneration 1, population 4\n**\n**\n\nRule"
        ),
        "{printed}"
    );
}

#[test]
fn identify_and_census_give_their_json() {
    let gun = json!({"class": "gun", "population": 36, "period": 30, "fires": [{"apgcode": "xq4_153", "name": "glider", "count": 1}]});
    assert_eq!(report("identify --pattern gosper|glider|gun", ""), gun);
    let glider = report("identify -", "bo$2bo$3o!");
    assert_eq!(
        json!([
            glider["class"],
            glider["apgcode"],
            glider["dx"],
            glider["heat"]
        ]),
        json!(["spaceship", "xq4_153", 1, 4.0])
    );
    assert_eq!(
        report("census -", "3o$bo!")["objects"],
        json!([{"apgcode": "xp2_7", "name": "blinker", "count": 4}])
    );
    assert_eq!(report("patterns", "")[0]["name"], "Block");
}

#[test]
fn a_limit_still_saves_the_last_good_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.mc.gz");
    let output =
        command("run --random 30x30 --seed 1 --rule seeds -g 2^30 --memory 1 --json --output")
            .arg(&path)
            .output()
            .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit of 1 MiB"));
    assert_eq!(
        command("run -g 0 --json")
            .arg(&path)
            .output()
            .unwrap()
            .stdout,
        output.stdout
    );
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (arguments, status, cause) in [
        ("run no-such-file.rle", 1, "no-such-file.rle"),
        ("run --pattern gosper", 1, "perhaps Gosper glider gun"),
        ("run --random 0x5", 1, "at least 1x1"),
        ("run --random 5x5 --density 7", 1, "from 0 to 1"),
        ("run --pattern glider -g 2^63", 1, "2^62"),
        (
            "run --pattern glider --until-end --output a.bmp",
            1,
            "unknown format",
        ),
        (
            "render --pattern glider --frames 99999 --output a.gif",
            1,
            "limit",
        ),
        ("", 1, "`lifeboard run`"),
        ("run", 2, "--pattern NAME"),
        (
            "run --pattern glider --random 5x5",
            2,
            "cannot be used with",
        ),
        ("run --pattern glider -g many", 2, "whole number"),
    ] {
        if arguments.is_empty() && cfg!(not(target_os = "linux")) {
            continue;
        }
        let output = call(arguments, "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{arguments}: {message}"
        );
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
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..]),
            "{arguments}"
        );
    }
}

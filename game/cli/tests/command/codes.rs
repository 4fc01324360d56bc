//! Share codes, written and read.

use crate::support::{circuit, Folder};
use std::fs;

fn folder_and_code() -> (Folder, String) {
    let folder = Folder::new();
    folder.import("lap", 10.0, circuit, "--track quay");
    let code = folder.succeed("encode lap.ghost").trim_end().to_owned();
    (folder, code)
}

#[test]
fn a_code_a_link_and_a_saved_message_each_give_back_the_file() {
    let (folder, code) = folder_and_code();
    folder.succeed("encode lap.ghost -o code.txt");
    assert_eq!(folder.read("code.txt"), format!("{code}\n"));
    let (start, end) = code.split_at(70);
    let message = format!("\u{feff}Ann wrote:\r\n> {start}\r\n> {end}\r\nBeat that!");
    let utf_16 = message.encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("message.txt", utf_16.collect::<Vec<u8>>());

    let link = format!("https://example.com/kart/?scene=quay#{code}");
    let original = fs::read(folder.path("lap.ghost")).unwrap();
    for (number, given) in [&code, &link, "code.txt", "message.txt"].iter().enumerate() {
        let name = format!("copy-{number}.ghost");
        folder.succeed(&format!("decode {given} -o {name}"));
        assert_eq!(fs::read(folder.path(&name)).unwrap(), original);
    }
}

#[test]
fn every_command_takes_a_code_in_place_of_a_file() {
    let (folder, code) = folder_and_code();
    folder.write("code.txt", &code);
    for command in ["info", "export", "compare lap.ghost", "encode"] {
        let expected = folder.succeed(&format!("{command} lap.ghost"));
        assert_eq!(folder.succeed(&format!("{command} {code}")), expected);
        assert_eq!(folder.succeed(&format!("{command} code.txt")), expected);
    }
}

#[test]
fn a_bad_code_gets_one_short_line_and_writes_nothing() {
    let (folder, code) = folder_and_code();
    let message = folder.fail(&format!("decode {} -o copy.ghost", &code[..100]), 1);
    let expected = "ghost: the code: this ghost is damaged: its code is cut short\n";
    assert_eq!(message, expected);
    let newer = code.replacen("mkGhost1", "mkGhost2", 1);
    let message = folder.fail(&format!("decode {newer} -o copy.ghost"), 1);
    assert!(message.contains("newer format"), "{message}");
    assert!(!folder.path("copy.ghost").exists());

    let message = folder.fail("encode lap.ghost -o lap.ghost", 1);
    assert!(message.contains("also the input"), "{message}");
}
